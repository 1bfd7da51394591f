version: 1
id: loop/early-exit
severity: error
summary: A jump leaves a directive's loop.
check: loop/problem
with:
  kind: early-exit
message: "'{statement}' leaves the loop of '{directive}' on line {line}"
why: Iterations are counted and handed out beforehand, so one of them cannot end the loop.
reference: OpenMP 6.0 §6.4.1 Canonical Loop Nest Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = 0; i < n; ++i)
        if (a[i]) break;
    }
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp do
      do i = 1, n
        if (a(i) > 0) exit
      end do
    end subroutine
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          if (a[j]) break;
    }

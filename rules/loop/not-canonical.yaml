version: 1
id: loop/not-canonical
severity: error
summary: A directive's loop is not in canonical form.
check: loop/problem
with:
  kind: not-canonical
message: "the loop of '{directive}' is not canonical: {cause}"
why: The number of iterations must be computable before the loop starts.
reference: OpenMP 6.0 §6.4.1 Canonical Loop Nest Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = 1; i < n; i *= 2)
        a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp simd
      for (int i = 0; i < n; --i)
        a[i] += 1;
    }
  says: increase
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp do
      do while (n > 0)
        n = n - 1
      end do
    end subroutine
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = n; 0 <= i; i = i - 2)
        a[i] += 1;
    }

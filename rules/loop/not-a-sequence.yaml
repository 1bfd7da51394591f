version: 1
id: loop/not-a-sequence
severity: error
summary: A fuse directive is not followed by a sequence of loops.
check: loop/problem
with:
  kind: not-a-sequence
message: "'{directive}' on line {line} needs a sequence of loops: {cause}"
why: Only loops, and constructs that generate loops, can be fused.
reference: OpenMP 6.0 §6.4.2 Canonical Loop Sequence Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp fuse
      {
        for (int i = 0; i < n; ++i) a[i] = 0;
        n = 4;
      }
    }
passes:
- code: |
    void f(int n, int *a, int *b) {
    #pragma omp fuse
      {
        for (int i = 0; i < n; ++i) a[i] = 0;
        for (int j = 0; j < n; ++j) b[j] = 0;
      }
    }
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp fuse
      do i = 1, n
        a(i) = 0
      end do
      do i = 1, n
        a(i) = 0
      end do
      !$omp end fuse
    end subroutine

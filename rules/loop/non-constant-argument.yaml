version: 1
id: loop/non-constant-argument
severity: error
summary: A clause needs a constant and is given a variable.
check: loop/problem
with:
  kind: non-constant-argument
message: "bad argument of '{clause}': {cause}"
why: The compiler needs the value to generate the loops.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp unroll partial(n)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp do collapse(n)
      do i = 1, n
        do j = 1, n
          a(i) = j
        end do
      end do
    end subroutine
passes:
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      integer, parameter :: depth = 2
      !$omp do collapse(depth)
      do i = 1, n
        do j = 1, n
          a(i) = j
        end do
      end do
    end subroutine

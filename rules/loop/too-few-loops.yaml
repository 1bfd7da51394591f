version: 1
id: loop/too-few-loops
severity: error
summary: A directive needs more loops than it is given.
check: loop/problem
with:
  kind: too-few-loops
message: "'{directive}' on line {line} needs {needed}, but {left} left: {cause}"
why: Transformations apply innermost first, and each directive sees only the loops that the next one
  leaves. An unroll leaves a loop only with the partial clause.
reference: OpenMP 6.0 §6.4.3 OpenMP Loop-Iteration Spaces and Vectors
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: needs 2 loops, but 1 is left
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp do
      !$omp tile sizes(1,2,3)
      !$omp tile sizes(5,6)
      !$omp unroll
      do i = 1, n
        do j = 1, n
          a(i) = j
        end do
      end do
    end subroutine
  says: needs 2 loops, but 0 are left
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2)
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp do
      !$omp unroll partial(2)
      do i = 1, n
        a(i) = 0
      end do
    end subroutine

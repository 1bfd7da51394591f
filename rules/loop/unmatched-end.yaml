version: 1
id: loop/unmatched-end
severity: error
summary: A Fortran end directive matches no directive, or a required one is missing.
check: loop/problem
with:
  kind: unmatched-end
message: "{cause}"
why: An end directive must follow the loop of the directive that it names, innermost first.
reference: OpenMP 5.2 §3.1 Directive Format
fails:
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp tile sizes(4)
      do i = 1, n
        a(i) = 0
      end do
      !$omp end unroll
    end subroutine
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
    end subroutine
passes:
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp do
      !$omp tile sizes(4)
      do i = 1, n
        a(i) = 0
      end do
      !$omp end tile
      !$omp end do nowait
    end subroutine

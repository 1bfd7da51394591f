version: 1
id: loop/rejected-by-clang
severity: warning
summary: A valid nest in C or C++ is one that clang refuses.
check: loop/problem
with:
  kind: rejected-by-clang
message: "this '{directive}' is valid, but clang 19 refuses it: {cause}"
why: clang puts code of its own between generated loops and their body, allows no transformation
  in a simd region, and fails on a first value in braces, so the file does not build with it.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
    #pragma omp reverse
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp simd
    #pragma omp unroll partial(2)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- path: example.cpp
  code: |
    void f(int *a) {
    #pragma omp unroll partial(2)
      for (int i = {0}; i < 8; ++i)
        a[i] += 1;
    }
  says: braces
passes:
- path: example.cpp
  code: |
    void f(int *a) {
    #pragma omp unroll full
      for (int i = {0}; i < 8; ++i)
        a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
      for (int i = 0; i < n; ++i)
    #pragma omp reverse
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp simd
      !$omp unroll partial(2)
      do i = 1, n
        a(i) = 0
      end do
    end subroutine

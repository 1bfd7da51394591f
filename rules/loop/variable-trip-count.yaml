version: 1
id: loop/variable-trip-count
severity: error
summary: A fully unrolled loop has no constant trip count.
check: loop/problem
with:
  kind: variable-trip-count
message: "'{directive} full' on line {line} needs a constant trip count, not {count}"
why: The compiler must know how many copies of the body to make.
reference: OpenMP 6.0 §11.9.1 full Clause
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp unroll full
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
      enum { N = 4 };
    #pragma omp unroll full
      for (int i = 0; i < 2 * N; ++i)
        a[i] += 1;
    }

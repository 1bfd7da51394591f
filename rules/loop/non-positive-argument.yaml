version: 1
id: loop/non-positive-argument
severity: error
summary: A size, factor or depth is not positive.
check: loop/problem
with:
  kind: non-positive-argument
message: "bad argument of '{clause}': {cause}"
why: A tile, an unrolled body or a nest cannot be empty.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
      #define TILE (8 / 16)
    #pragma omp tile sizes(TILE)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: is 0
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(n)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp split counts(0, omp_fill)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

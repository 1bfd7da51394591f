version: 1
id: loop/imperfect-nest
severity: error
summary: Code stands between loops that must be perfectly nested.
check: loop/problem
with:
  kind: imperfect-nest
message: "'{directive}' on line {line} needs perfectly nested loops, but line {at} has {code}"
why: A transformation, or an ordered clause with a depth, reorders whole iterations, so code between
  the loops has no place to run.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
      for (int i = 0; i < n; ++i) {
        a[i] = 0;
        for (int j = 0; j < n; ++j)
          a[i] += j;
      }
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2)
      for (int i = 0; i < n; ++i) {
        a[i] = 0;
        for (int j = 0; j < n; ++j)
          a[i] += j;
      }
    }

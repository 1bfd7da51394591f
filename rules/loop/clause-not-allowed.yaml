version: 1
id: loop/clause-not-allowed
severity: error
summary: A clause belongs to another directive.
check: loop/problem
with:
  kind: clause-not-allowed
message: "'{directive}' takes no '{clause}' clause"
why: Compilers reject it.
reference: OpenMP 5.2 §3.2 Clause Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4) collapse(2)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp parallel for simd collapse(2) num_threads(2) simdlen(4)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }

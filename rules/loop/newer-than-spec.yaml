version: 1
id: loop/newer-than-spec
severity: error
summary: A directive or clause is newer than --spec.
check: loop/problem
with:
  kind: newer-than-spec
message: "'{name}' needs OpenMP {since}, not {spec}"
why: A compiler for the chosen version does not know it.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp reverse
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  spec: '5.2'
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  spec: '5.0'
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  spec: '5.1'

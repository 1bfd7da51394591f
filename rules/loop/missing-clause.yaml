version: 1
id: loop/missing-clause
severity: error
summary: A directive lacks a clause that it requires.
check: loop/problem
with:
  kind: missing-clause
message: "'{directive}' needs a '{clause}' clause{cause}"
why: The clause has no default.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile size(4,4)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
  says: not 'size'
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4,4)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }

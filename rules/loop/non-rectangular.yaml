version: 1
id: loop/non-rectangular
severity: error
summary: A loop depends on an outer loop in a way that its directive forbids.
check: loop/problem
with:
  kind: non-rectangular
message: "'{directive}' on line {line} cannot take this loop: {cause}"
why: The iteration space is computed before the nest runs. A transformation needs it rectangular;
  collapse also allows bounds that are linear in one outer variable.
reference: OpenMP 6.0 §6.4.1 Canonical Loop Nest Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < i; ++j)
          a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < i * i; ++j)
          a[i] += 1;
    }
  says: a * i + b
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < 2 * i + 1; ++j)
          a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < i; ++j)
          a[i] += 1;
    }

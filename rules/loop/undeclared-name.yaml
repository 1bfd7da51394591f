version: 1
id: loop/undeclared-name
severity: error
summary: A clause uses a name that nothing declares.
check: loop/problem
with:
  kind: undeclared-name
message: "'{name}' is not declared, but a clause of '{directive}' uses it"
why: >-
  The file includes nothing and has the name nowhere else, so no compiler can know it. Some
  releases of clang crash on it instead of saying so.
reference: OpenMP 5.2 §3.2 Clause Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(block)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  line: 2
passes:
- code: |
    #include "tuning.h"
    void f(int n, int *a) {
    #pragma omp tile sizes(block)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

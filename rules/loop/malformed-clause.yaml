version: 1
id: loop/malformed-clause
severity: error
summary: A clause's parentheses or argument list are broken.
check: loop/problem
with:
  kind: malformed-clause
message: "malformed '{clause}' clause: {cause}"
why: Compilers reject it.
reference: OpenMP 5.2 §3.2 Clause Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4,)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp unroll partial(4, 4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: takes 1 argument
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes((4), 2 + 2)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }

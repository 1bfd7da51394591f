version: 1
id: loop/invalid-argument
severity: error
summary: A clause's argument has the wrong type, or does not fit the directive.
check: loop/problem
with:
  kind: invalid-argument
message: "bad argument of '{clause}': {cause}"
why: The clause does not describe loops that exist.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(2.5)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp interchange permutation(1, 3)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2) ordered(1)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4) apply(offsets: reverse)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: grid or intratile
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp interchange permutation(2, 1)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4) apply(intratile: unroll full)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

version: 1
id: loop/exclusive-clauses
severity: error
summary: Two clauses exclude each other.
check: loop/problem
with:
  kind: exclusive-clauses
message: "'{clause}' and '{cause}' exclude each other on '{directive}'"
why: Each asks for a different result.
reference: OpenMP 5.2 §3.2 Clause Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp unroll partial full
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp unroll partial
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

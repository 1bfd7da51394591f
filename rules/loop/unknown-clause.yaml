version: 1
id: loop/unknown-clause
severity: warning
summary: A word on a loop directive is no clause.
check: loop/problem
with:
  kind: unknown-clause
message: "'{clause}' is not a clause of '{directive}'{cause}"
why: clang warns and ignores the rest of the line; gcc rejects it.
reference: OpenMP 5.2 §3.2 Clause Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp unroll partail(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: did you mean 'partial'
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp target teams distribute ompx_bare
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

version: 1
id: loop/repeated-clause
severity: error
summary: A clause that may appear once is repeated.
check: loop/problem
with:
  kind: repeated-clause
message: "'{directive}' may have only one '{clause}' clause"
why: The two would contradict each other.
reference: OpenMP 5.2 §3.2 Clause Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4) sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for private(n) private(a)
      for (int i = 0; i < 8; ++i)
        a[i] += 1;
    }

version: 1
id: loop/variable-modified
severity: warning
summary: A loop's body changes the loop's variable.
check: loop/problem
with:
  kind: variable-modified
message: "'{variable}' is changed inside the loop of '{directive}' on line {line}"
why: The compiler derives the variable from its own counter, so the change is lost and the loop runs
  differently with the directive than without.
reference: OpenMP 6.0 §6.4.1 Canonical Loop Nest Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = 0; i < n; ++i)
        if (a[i]) i++;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = 0; i < n; ++i)
        a[i]++;
    }

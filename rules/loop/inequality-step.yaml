version: 1
id: loop/inequality-step
severity: warning
summary: A loop tested with != steps by other than 1 or -1.
check: loop/problem
with:
  kind: inequality-step
message: a loop of '{directive}' that tests with != must step by 1 or -1, not {step}
why: The specification forbids it and gcc rejects it; clang accepts it.
reference: OpenMP 6.0 §6.4.1 Canonical Loop Nest Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = 0; i != n; i += 2)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for
      for (int i = n; i != 0; i -= 1)
        a[i] += 1;
    }

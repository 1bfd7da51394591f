version: 1
id: loop/undecided
severity: note
summary: A directive's loops could not be judged.
check: loop/problem
with:
  kind: undecided
message: "the loops of '{directive}' were not judged: {cause}"
why: 'A macro, a missing header or an #if hides what the compiler will see. Pass -I and -D to settle
  it.'
reference: OpenMP 6.0 §6.4.1 Canonical Loop Nest Form
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(DEPTH)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: "'DEPTH'"
passes:
- code: |
    void f(int n, int *a) {
      #define DEPTH 1
    #pragma omp for collapse(DEPTH)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

version: 1
id: loop/split-overrun
severity: warning
summary: The counts of a split add up to more than the loop's iterations.
check: loop/problem
with:
  kind: split-overrun
message: the counts add up to {total}, but the loop has {count} iterations
why: The generated loops cannot have these lengths. clang 23 runs iterations outside the loop's range.
reference: OpenMP 6.0 §11.6.1 counts Clause
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp split counts(2, omp_fill, 20)
      for (int i = 0; i < 8; ++i)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp split counts(2, omp_fill, 6)
      for (int i = 0; i < 8; ++i)
        a[i] += 1;
    }

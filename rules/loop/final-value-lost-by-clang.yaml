version: 1
id: loop/final-value-lost-by-clang
severity: warning
summary: A transformed loop's variable is read afterwards, when clang has left a wrong value in it.
check: loop/problem
with:
  kind: final-value-lost
message: "clang leaves the wrong value in '{variable}' after the '{directive}' on line {line}"
why: >-
  The variable must end as it would without the directive. clang 19 leaves the value of the last
  iteration that ran, such as 9 in place of 10, with no diagnostic.
reference: OpenMP 5.1 §2.11.9 Loop Transformation Constructs
fails:
- code: |
    int f(int n, int *a) {
      int i;
    #pragma omp tile sizes(4)
      for (i = 0; i < n; ++i)
        a[i] += 1;
      return i;
    }
  line: 6
passes:
- code: |
    int f(int n, int *a) {
      int i;
    #pragma omp tile sizes(4)
      for (i = 0; i < n; ++i)
        a[i] += 1;
      for (i = 0; i < n; ++i)
        a[i] *= 2;
      return i;
    }

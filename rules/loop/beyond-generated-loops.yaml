version: 1
id: loop/beyond-generated-loops
severity: warning
summary: A transformation takes loops from below those that another generates.
check: loop/problem
with:
  kind: beyond-generated-loops
message: '''{directive}'' on line {line} reaches below the loops that ''{maker}'' generates, which
  clang rejects'
why: The specification allows it, but clang 19 to 23 put code between the generated loops and their
  body, and then find the nest imperfect.
reference: OpenMP 6.0, 11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
    #pragma omp reverse
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp tile sizes(4, 4)
      for (int i = 0; i < n; ++i)
    #pragma omp reverse
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }

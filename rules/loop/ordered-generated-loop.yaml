version: 1
id: loop/ordered-generated-loop
severity: error
summary: An ordered clause with a depth takes a generated loop.
check: loop/problem
with:
  kind: ordered-generated-loop
message: "'ordered' with a depth cannot take a loop that '{maker}' generates"
why: Doacross dependences name the variables of written loops; a generated loop has none.
reference: OpenMP 6.0 §11 Loop-Transforming Constructs
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for ordered(1)
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for ordered
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

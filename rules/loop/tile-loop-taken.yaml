version: 1
id: loop/tile-loop-taken
severity: warning
summary: A directive takes a loop inside a tile before OpenMP 6.0.
check: loop/problem
with:
  kind: tile-loop-taken
message: "'{directive}' takes a loop inside a tile, which is not canonical in OpenMP {spec}"
why: Before 6.0 only the outer half of the loops that tile generates is canonical. gcc 16 rejects
  this; clang accepts it.
reference: OpenMP 5.1 §2.11.9.1 tile Construct
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2)
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  spec: '5.1'
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp for collapse(2)
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  spec: '6.0'
- code: |
    void f(int n, int *a) {
    #pragma omp for
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  spec: '5.1'

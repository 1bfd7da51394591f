version: 1
id: loop/miscompiled-by-clang
severity: warning
summary: A transformation in C or C++ takes both loops of one tile, which clang gets wrong.
check: loop/problem
with:
  kind: miscompiled-by-clang
message: clang runs the wrong iterations when '{directive}' takes both a grid loop and its tile loop
why: The nest is valid in OpenMP 6.0, but programs built by clang 19 and 23 repeat some iterations
  and drop others, with no diagnostic.
reference: OpenMP 6.0 §11.8 tile Construct
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp interchange
    #pragma omp tile sizes(4)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp interchange
    #pragma omp tile sizes(4, 4)
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j)
          a[i] += 1;
    }

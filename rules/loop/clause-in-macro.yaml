version: 1
id: loop/clause-in-macro
severity: note
summary: A word on a loop directive may be a macro for a clause.
check: loop/problem
with:
  kind: clause-in-macro
message: "'{clause}' is taken for a macro, so the clauses that it stands for were not judged"
why: >-
  Its definition was not found, or differs between builds. The loops are judged as if it were
  absent. The note is given once for each macro; pass -I or -D to settle it.
reference: OpenMP 5.2 §3.1 Directive Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp parallel for SOLVER_SCHEDULE
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
- path: example.F90
  code: |
    subroutine s(n, a)
      integer :: n, i, a(n)
      !$omp parallel do GPU_SCHEDULE
      do i = 1, n
        a(i) = 0
      end do
    end subroutine
passes:
- code: |
    #define SOLVER_SCHEDULE schedule(static)
    void f(int n, int *a) {
    #pragma omp parallel for SOLVER_SCHEDULE
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

version: 1
id: loop/unknown-directive
severity: warning
summary: A loop directive is misspelt, or belongs to the other language.
check: loop/problem
with:
  kind: unknown-directive
message: "'{directive}' is not a directive here; did you mean '{meant}'?"
why: gcc ignores a pragma that it does not know, so the loop silently runs as written.
reference: OpenMP 5.2 §3.1 Directive Format
fails:
- code: |
    void f(int n, int *a) {
    #pragma omp unrol partial(2)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }
  says: "'unroll'"
- path: example.f90
  code: |
    subroutine s(n, a)
      integer :: n, i, j, a(n)
      !$omp parallel for
      do i = 1, n
        a(i) = 0
      end do
    end subroutine
  says: "'parallel do'"
passes:
- code: |
    void f(int n, int *a) {
    #pragma omp taskwait
    #pragma omp unroll partial(2)
      for (int i = 0; i < n; ++i)
        a[i] += 1;
    }

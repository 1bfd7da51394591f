version: 1
id: review/multi-statement-macro
severity: warning
summary: A macro of several statements is not wrapped in do { } while (0).
check: review/unwrapped-macro
message: "'{macro}' has {count} statements; wrap them in do { } while (0)"
why: Under an if without braces only the first statement is conditional, and a bare block followed
  by a semicolon breaks an else.
reference: C convention for statement macros
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    #define RESET(T) T.a = 0; T.b = 0
    void f(Pair P) { RESET(P); }
  fixed: |
    #define RESET(T) do { T.a = 0; T.b = 0; } while (0)
    void f(Pair P) { RESET(P); }
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    #define RESET(T) do { T.a = 0; T.b = 0; } while (0)
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    #define LOCALS int A = 0; int B = 0;

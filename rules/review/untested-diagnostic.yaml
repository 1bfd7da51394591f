version: 1
id: review/untested-diagnostic
severity: warning
summary: No test expects a diagnostic.
check: review/untested-diagnostic
message: no test under {folder} expects '{name}'
why: Nothing would notice if the diagnostic stopped being given.
reference: LLVM Developer Policy, Test Cases
fails:
- path: clang/include/clang/Basic/DiagnosticSemaKinds.td
  files:
    clang/test/Sema/other.c: |
      // expected-error {{attribute needs a string literal as its argument}}
  code: |
    def err_factor : Error<
      "%0 attribute needs a positive factor, not %1">;
passes:
- path: clang/include/clang/Basic/DiagnosticSemaKinds.td
  files:
    clang/test/Sema/unroll.c: |
      // expected-error {{'unroll_hint' attribute needs a positive factor, not 0}}
  code: |
    def err_factor : Error<
      "%0 attribute needs a positive factor, not %1">;

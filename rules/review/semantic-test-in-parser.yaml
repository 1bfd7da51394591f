version: 1
id: review/semantic-test-in-parser
severity: warning
summary: A test among the parser's tests expects only semantic diagnostics.
check: review/misplaced-test
with:
  folder: Parser
  component: Sema
message: this test expects only {component} diagnostics; move it from {folder} to a {component} folder
why: Tests are found, and run, by the component that they exercise.
reference: Layout of clang/test
fails:
- path: clang/test/Parser/unroll.c
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
    clang/include/clang/Basic/DiagnosticParseKinds.td: |
      def err_paren : Error<"expected closing parenthesis">;
  code: |
    // expected-error {{'unroll_hint' attribute needs a positive factor, not 0}}
passes:
- path: clang/test/Sema/unroll.c
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
    clang/include/clang/Basic/DiagnosticParseKinds.td: |
      def err_paren : Error<"expected closing parenthesis">;
  code: |
    // expected-error {{'unroll_hint' attribute needs a positive factor, not 0}}
- path: clang/test/Parser/unroll.c
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
    clang/include/clang/Basic/DiagnosticParseKinds.td: |
      def err_paren : Error<"expected closing parenthesis">;
  code: |
    // expected-error {{'unroll_hint' attribute needs a positive factor, not 0}}
    // expected-error {{expected closing parenthesis}}

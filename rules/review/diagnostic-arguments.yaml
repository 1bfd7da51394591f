version: 1
id: review/diagnostic-arguments
severity: warning
summary: A diagnostic is given the wrong number of arguments.
check: review/diagnostic-arguments
with:
  reporters:
  - Diag
  - Report
  argument: '"[^"]*"|\d+|true|false|.*\bget(Name|DeclName|Type|AttrName)\(\)'
  not_argument: (FixItHint::\w+|(Char)?SourceRange(::\w+)?)\(.*\)|[^?]*\bget(Source)?Range\(\)
message: "'{name}' takes {expected} argument(s), but is given {found}"
why: A missing argument crashes the compiler when the message is printed; a surplus one is silently
  dropped.
reference: Clang Internals Manual, The Diagnostics Subsystem
fails:
- path: clang/lib/Sema/Sema.cpp
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
  code: |
    void f() { S.Diag(Loc, diag::err_factor) << A << E->getSourceRange(); }
  says: given 1
- path: clang/lib/Sema/Sema.cpp
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
  code: |
    void f() { S.Diag(Loc, diag::err_factor) << 1 << 2 << 3; }
  says: given 3
passes:
- path: clang/lib/Sema/Sema.cpp
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
  code: |
    void f() { S.Diag(Loc, diag::err_factor) << A << Factor << Range; }
- path: clang/lib/Sema/Sema.cpp
  files:
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
  code: |
    void f() { auto D = S.Diag(Loc, diag::err_factor); }

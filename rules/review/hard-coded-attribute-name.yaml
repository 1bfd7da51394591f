version: 1
id: review/hard-coded-attribute-name
severity: warning
summary: A diagnostic spells out an attribute's name.
check: review/attribute-name
with:
  reporters:
  - Diag
  - Report
message: "'{attribute}' is hard-coded; pass the attribute itself as an argument"
why: The message then shows the spelling that the user wrote, and other attributes can share it.
reference: Clang Internals Manual, The Diagnostics Subsystem
fails:
- path: clang/include/clang/Basic/DiagnosticSemaKinds.td
  files:
    clang/include/clang/Basic/Attr.td: |
      def Unroll : StmtAttr {
        let Spellings = [GNU<"unroll_hint">];
        let Documentation = [UnrollDocs];
      }
  code: |
    def err_factor : Error<
      "'unroll_hint' attribute needs a positive factor, not %1">;
- path: clang/lib/Sema/Sema.cpp
  files:
    clang/include/clang/Basic/Attr.td: |
      def Unroll : StmtAttr {
        let Spellings = [GNU<"unroll_hint">];
        let Documentation = [UnrollDocs];
      }
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
  code: |
    void f() { S.Diag(Loc, diag::err_factor) << "unroll_hint" << N; }
passes:
- path: clang/include/clang/Basic/DiagnosticSemaKinds.td
  files:
    clang/include/clang/Basic/Attr.td: |
      def Unroll : StmtAttr {
        let Spellings = [GNU<"unroll_hint">];
        let Documentation = [UnrollDocs];
      }
  code: |
    def err_factor : Error<
      "%0 attribute needs a positive factor, not %1">;
- path: clang/lib/Sema/Sema.cpp
  files:
    clang/include/clang/Basic/Attr.td: |
      def Unroll : StmtAttr {
        let Spellings = [GNU<"unroll_hint">];
        let Documentation = [UnrollDocs];
      }
    clang/include/clang/Basic/DiagnosticSemaKinds.td: |
      def err_factor : Error<
        "%0 attribute needs a positive factor, not %1">;
  code: |
    void f() { S.Diag(Loc, diag::err_factor) << A << N; }

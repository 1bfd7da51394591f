version: 1
id: review/undocumented-attribute
severity: warning
summary: An attribute that users can write is left Undocumented.
check: code/pattern
with:
  pattern: def $NAME ... { ... let Documentation = [..., $TOPIC, ...]; ... }
  where: {TOPIC: Undocumented}
  unless: let Spellings = [];
  at: TOPIC
  scope: file
  among: review
  paths: ['*.td']
message: attribute '{name}' is Undocumented; describe it in AttrDocs.td
why: The attribute reference is generated from these records.
reference: Clang Internals Manual, How to add an attribute
fails:
- path: clang/include/clang/Basic/Attr.td
  files: {}
  code: |
    def Unroll : StmtAttr {
      let Spellings = [GNU<"unroll_hint">];
      let Documentation = [Undocumented];
    }
  line: 3
passes:
- path: clang/include/clang/Basic/Attr.td
  files: {}
  code: |
    def Unroll : StmtAttr {
      let Spellings = [GNU<"unroll_hint">];
      let Documentation = [UnrollDocs];
    }
- path: clang/include/clang/Basic/Attr.td
  files: {}
  code: |
    def Unroll : StmtAttr {
      let Spellings = [];
      let Documentation = [Undocumented];
    }

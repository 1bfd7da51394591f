version: 1
id: header/missing-enumerator
severity: error
summary: An enum lacks a value of the version that the header follows
check: header/absences
with: {kind: enumerator}
message: "{owner} lacks {expected}, though the header follows OpenMP {version}"
why: A conforming tool that names the value does not compile.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_scope_begin = 1, ompt_scope_end = 2 } ompt_scope_endpoint_t;
    spec: "5.1"
    says: lacks ompt_scope_beginend
passes:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_scope_begin = 1, ompt_scope_end = 2 } ompt_scope_endpoint_t;

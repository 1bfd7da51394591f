version: 1
id: header/enumerator-collision
severity: error
summary: An added enumerator takes a number that the specification uses
check: header/extra-enumerators
with:
  colliding: true
  vendor_prefixes: []
message: "{name} has the value of {owner}"
why: A tool that gets the number takes it for the standard value.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_warning = 1, ompt_fatal = 2, ompx_remark = 1 } ompt_severity_t;
passes:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_warning = 1, ompt_fatal = 2, ompx_remark = 1001 } ompt_severity_t;

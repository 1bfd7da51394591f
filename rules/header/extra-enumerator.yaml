version: 1
id: header/extra-enumerator
severity: warning
summary: An OMPT enum has a value that no version and no known vendor defines
check: header/extra-enumerators
with:
  colliding: false
  vendor_prefixes: [ompx_, ompt_oneapi_]
message: "{name} is not a value of {enum} in any OpenMP version{hint}"
why: >-
  It is a misspelling, or an extension whose number a later version may take. Declare an intended
  one in a vendor extension.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_warning = 1, ompt_fatal = 2, ompt_remark = 3 } ompt_severity_t;
passes:
  - path: omp-tools.h
    code: |
      typedef enum { ompt_warning = 1, ompt_fatal = 2, ompx_remark = 1001 } ompt_severity_t;

version: 1
id: header/wrong-value
severity: error
summary: An enumerator has another value than the specification gives it
check: header/enumerator-values
message: "{name} is {found}; it must be {expected}"
why: A tool is built against one runtime's header and loaded into another. Only the numbers cross.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef enum ompt_scope_endpoint_t {
        ompt_scope_begin,
        ompt_scope_end
      } ompt_scope_endpoint_t;
    says: ompt_scope_begin is 0; it must be 1
  - path: omp-tools.h.var
    code: |
      #define FOREACH_ENDPOINT(row) \
        row(ompt_scope_begin, 1)    \
        row(ompt_scope_end, 3)
      #define ENUMERATOR(name, value) name = value,
      typedef enum { FOREACH_ENDPOINT(ENUMERATOR) } ompt_scope_endpoint_t;
    line: 3
passes:
  - path: omp-tools.h
    code: |
      typedef enum ompt_scope_endpoint_t {
        ompt_scope_begin = 1,
        ompt_scope_end
      } ompt_scope_endpoint_t;

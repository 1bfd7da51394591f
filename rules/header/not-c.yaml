version: 1
id: header/not-c
severity: error
summary: A C compiler rejects the public header
check: header/compiles-as-c
message: "not valid C: {cause}"
why: The runtime is built as C++, so the first to compile the header as C is a tool's author.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef uint64_t ompt_id_t;
      struct ompx_span { ompt_id_t first, last; };
      typedef ompx_span *ompx_span_t;
    line: 3
passes:
  - path: omp-tools.h
    code: |
      #include <stdint.h>
      typedef uint64_t ompt_id_t;
      struct ompx_span { ompt_id_t first, last; };
      typedef struct ompx_span *ompx_span_t;
  - path: omp-tools.h
    code: |
      #include <stdbool.h>
      typedef uint64_t ompt_id_t;
      bool ompt_is_known(ompt_id_t id);
  - path: omp-tools.h
    code: |
      #include <stdint.h>
      #include <omp.h>
      typedef uint64_t ompt_id_t;
    files: {omp.h: "", stdint.h: "#include_next <stdint.h>"}

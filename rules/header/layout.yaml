version: 1
id: header/layout
severity: error
summary: A type has the right members but the wrong offsets or size
check: header/layout
message: "{what} is {found}; it must be {expected}"
why: Packing and alignment change what a tool built against another header reads.
reference: OpenMP 5.0 §4.4, on an LP64 target
fails:
  - path: omp-tools.h
    code: |
      typedef uint64_t ompt_id_t;
      #pragma pack(4)
      typedef struct { ompt_id_t task_id; int flags; const void *codeptr_ra; } ompt_record_cancel_t;
    says: is 12; it must be 16
passes:
  - path: omp-tools.h
    code: |
      typedef uint64_t ompt_id_t;
      #pragma pack(8)
      typedef struct { ompt_id_t task_id; int flags; const void *codeptr_ra; } ompt_record_cancel_t;

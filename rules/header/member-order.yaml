version: 1
id: header/member-order
severity: error
summary: A struct's members are missing, added, renamed or out of order
check: header/member-order
message: "{record} has {found} where it must have {expected}"
why: A tool built against another header reads the wrong bytes.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef struct { uint64_t iterations; uint64_t start; } ompt_dispatch_chunk_t;
  - path: debug.h
    code: |
      typedef struct { ompd_addr_t address; ompd_seg_t segment; } ompd_address_t;
    says: has 'address' where it must have 'segment'
passes:
  - path: omp-tools.h
    code: |
      typedef struct { uint64_t start, iterations; } ompt_dispatch_chunk_t;

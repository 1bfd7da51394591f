version: 1
id: header/member-type
severity: error
summary: A member has the wrong type
check: header/member-types
message: "'{member}' of {record} is {found}; it must be {expected}"
why: A tool built against another header reads the member with another size or meaning.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef struct { int64_t start; uint64_t iterations; } ompt_dispatch_chunk_t;
passes:
  - path: omp-tools.h
    code: |
      typedef uint64_t count_t;
      typedef struct { unsigned long start; count_t iterations; } ompt_dispatch_chunk_t;

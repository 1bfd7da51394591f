version: 1
id: header/missing-declaration
severity: error
summary: A type, constant or union member of the header's version is absent
check: header/absences
with: {kind: declaration}
message: "{owner} lacks {expected}, though it follows OpenMP {version}"
why: A conforming tool that uses it does not compile.
reference: OpenMP 5.0 §4.4
fails:
  - path: omp-tools.h
    code: |
      typedef union ompt_data_t { uint64_t value; } ompt_data_t;
    says: lacks ptr
passes:
  - path: omp-tools.h
    code: |
      typedef union ompt_data_t { uint64_t value; void *ptr; } ompt_data_t;

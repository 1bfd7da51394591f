version: 1
id: header/member-initializer
severity: error
summary: A default member initializer in the public header or an unnamed typedef struct
check: header/member-initializers
message: "'{member}' has a default member initializer; {problem}"
why: >-
  C has no such thing. C++ forbids it in a struct that has only a typedef name: MSVC stops, and
  clang only warns.
reference: ISO C++ 2020, [dcl.typedef] paragraph 10
fails:
  - path: ompt-internal.h
    code: |
      typedef struct {
        int thread_num;
        ompt_dispatch_chunk_t dispatch_chunk = {0, 0};
      } ompt_task_info_t;
    line: 3
  - path: kmp.cpp
    code: |
      typedef struct { ompt_data_t data; int depth = 0; } ompt_frame_info_t;
  - path: kmp.h
    code: |
      typedef struct { struct { int level; } outer; ompt_data_t data{0}; } ompt_frame_info_t;
passes:
  - path: ompt-internal.h
    code: |
      typedef struct ompt_task_info_s {
        int thread_num;
        ompt_dispatch_chunk_t dispatch_chunk = {0, 0};
      } ompt_task_info_t;
  - path: omp-tools.h
    code: |
      typedef uint64_t ompt_id_t;
      #ifdef __cplusplus
      struct ompt_counter { ompt_id_t next = 0; };
      #endif

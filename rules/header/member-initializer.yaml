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
passes:
  - path: ompt-internal.h
    code: |
      typedef struct ompt_task_info_s {
        int thread_num;
        ompt_dispatch_chunk_t dispatch_chunk = {0, 0};
      } ompt_task_info_t;

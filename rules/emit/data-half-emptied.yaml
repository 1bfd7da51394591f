version: 1
id: emit/data-half-emptied
severity: warning
summary: A tool's data is emptied through its pointer
check: emit/data-is-emptied-whole
message: "where a pointer has 32 bits, this empties only half of {data}; assign ompt_data_none"
why: >-
  The data of a new thread, region or task starts as ompt_data_none, and a tool may read it as a
  64-bit value.
reference: OpenMP 6.0 §33.8
fails:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void start(kmp_info_t *thread) { thread->th.ompt_thread_info.thread_data.ptr = NULL; }
    line: 2
passes:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void start(kmp_info_t *thread) { thread->th.ompt_thread_info.thread_data = ompt_data_none; }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void leave(ompt_frame_t *frame) { frame->enter_frame.ptr = NULL; }

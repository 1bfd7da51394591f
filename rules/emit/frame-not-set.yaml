version: 1
id: emit/frame-not-set
severity: warning
summary: A task starts another, or can be suspended, without an enter_frame
check: emit/enter-frame-is-set
message: "{user} needs the task's enter_frame, but {function} has not set it"
why: >-
  A tool joins the call stacks of a task and its parent at that frame. Without it, the runtime's
  own frames show among the program's.
reference: OpenMP 6.0 §33.15, §34.3.1, §34.5.1
fails:
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        __kmp_barrier(bs_plain_barrier);
        if (ompt_enabled.enabled)
          frame->enter_frame = ompt_data_none;
      }
    line: 3
passes:
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        if (ompt_enabled.enabled)
          frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        __kmp_barrier(bs_plain_barrier);
        if (ompt_enabled.enabled)
          frame->enter_frame = ompt_data_none;
      }

version: 1
id: emit/frame-not-cleared
severity: warning
summary: A task's frame is still set when the function that set it returns
check: emit/is-undone
with: {members: [enter_frame, exit_frame]}
message: "{member} is still set {where}"
why: >-
  It then points to a frame that has returned. A profiler that samples the task cuts its call
  stack at the wrong place.
reference: OpenMP 6.0 §33.15
fails:
  - path: kmp.cpp
    code: |
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        if (ompt_enabled.enabled)
          frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        if (is_done)
          return;
        wait();
        if (ompt_enabled.enabled)
          frame->enter_frame = ompt_data_none;
      }
    line: 5
  - path: kmp.cpp
    code: |
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        if (ompt_enabled.enabled)
          frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        if (ompt_enabled.enabled)
          frame->exit_frame = ompt_data_none;
      }
    line: 3
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      static void enter(ompt_frame_t *frame, void *at) { frame->enter_frame.ptr = at; }
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        enter(frame, OMPT_GET_FRAME_ADDRESS(0));
        wait();
      }
    line: 2
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      static void __kmp_join_ompt(ompt_task_info_t *info) {
        info->frame.exit_frame = ompt_data_none;
      }
    says: enter_frame is still set
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void __kmpc_spawn(kmp_taskdata_t *task) {
        task->td_parent->ompt_task_info.frame.enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        run(task);
        task->ompt_task_info.frame.enter_frame = ompt_data_none;
      }
    line: 3
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void __kmpc_run(microtask_t code, ompt_frame_t *frame) {
        void **slot = &frame->exit_frame.ptr;
        __kmp_invoke_microtask(code, slot);
        slot = NULL;
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        if (ompt_enabled.enabled)
          frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        if (is_done)
          goto end;
        wait();
      end:
        if (ompt_enabled.enabled)
          frame->enter_frame = ompt_data_none;
      }
  - path: kmp.cpp
    code: |
      static void leave(ompt_frame_t *frame) { frame->enter_frame.ptr = NULL; }
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        if (ompt_enabled.enabled)
          frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        leave(frame);
      }
  - path: kmp.cpp
    code: |
      void __kmpc_wait(ompt_frame_t *frame, int is_done) {
        if (!is_done)
          frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        if (is_done)
          return;
        if (ompt_enabled.enabled)
          frame->enter_frame = ompt_data_none;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      struct Leaving {
        ompt_frame_t *frame;
        ~Leaving() { frame->enter_frame = ompt_data_none; }
      };
      void __kmpc_wait(ompt_frame_t *frame) {
        Leaving leaving = {frame};
        frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void __kmpc_spawn(kmp_taskdata_t *task) {
        task->td_parent->ompt_task_info.frame.enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        run(task);
        task->td_parent->ompt_task_info.frame.enter_frame = ompt_data_none;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void __kmpc_run(microtask_t code, ompt_frame_t *frame) {
        void **slot = &frame->exit_frame.ptr;
        __kmp_invoke_microtask(code, slot);
        *slot = NULL;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      #define LEAVE(f) ((f)->enter_frame = ompt_data_none)
      void __kmpc_one(ompt_frame_t *frame) {
        frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        LEAVE(frame);
      }
      void __kmpc_two(ompt_frame_t *frame) {
        frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        memset(&frame->enter_frame, 0, 8);
      }
      void __kmpc_three(ompt_frame_t *frame) {
        frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        leave(frame);
      }
      void __kmpc_four(ompt_frame_t *frame) {
        frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        *frame = no_frames;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void __kmpc_one(ompt_frame_t *frame) {
        void *old = std::exchange(frame->enter_frame.ptr, OMPT_GET_FRAME_ADDRESS(0));
        wait();
        frame->enter_frame.ptr = old;
      }
      void __kmpc_two(ompt_frame_t *frame) {
        frame->enter_frame.ptr = OMPT_GET_FRAME_ADDRESS(0);
        wait();
        frame->enter_frame = ompt_data_t{};
      }

version: 1
id: emit/wrong-mapping
severity: error
summary: One of the runtime's kinds is given the enumerator of another
check: emit/constant-fits-its-test
message: "this gives {found} where {test}; expected {expected}"
why: >-
  A chain that maps kinds to enumerators is written by copying a line, and the slip shows only for
  that one kind.
reference: OpenMP 6.0 §33
fails:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      ompt_work_t kind_of(enum sched_type schedule) {
        switch (schedule) {
        case kmp_sch_static_chunked:
          return ompt_work_loop_static;
        case kmp_sch_dynamic_chunked:
          return ompt_work_loop_guided;
        default:
          return ompt_work_loop_other;
        }
      }
    line: 7
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      int flags(int context) {
        return context == fork_context_gnu ? ompt_parallel_invoker_runtime : ompt_parallel_invoker_program;
      }
    line: 3
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      int flags(kmp_taskdata_t *task) {
        int is_final = task->td_flags.final;
        return is_final ? 0 : ompt_task_final;
      }
    line: 4
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void choose(int kind, int *type) {
        switch (kind) {
        case cancel_loop:
          *type = ompt_cancel_loop;
        case cancel_sections:
          *type = ompt_cancel_sections;
        }
      }
    line: 7
  - path: kmp.cpp
    code: |
      void give_up(void **lock) {
        if (release(lock) == KMP_LOCK_STILL_HELD)
          if (ompt_enabled.ompt_callback_mutex_released)
            ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
                ompt_mutex_nest_lock, id(lock), 0);
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      ompt_work_t kind_of(enum sched_type schedule) {
        switch (schedule) {
        case kmp_sch_static_chunked:
          return ompt_work_loop_static;
        case kmp_sch_dynamic_chunked:
          return ompt_work_loop_dynamic;
        default:
          return ompt_work_loop_other;
        }
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      int type_of(kmp_depend_info_t dep) {
        if (dep.flags.in) {
          if (dep.flags.out)
            return ompt_dependence_type_inout;
          return ompt_dependence_type_in;
        }
        return ompt_dependence_type_out;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      int flags(kmp_taskdata_t *task) {
        int is_final = task->td_flags.final;
        return !is_final ? 0 : ompt_task_final;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void choose(int kind, int *type) {
        switch (kind) {
        case cancel_loop:
          *type = ompt_cancel_loop;
          break;
        case cancel_sections:
          *type = ompt_cancel_sections;
        }
      }
  - path: kmp.cpp
    code: |
      void give_up(void **lock) {
        if (release(lock) == KMP_LOCK_RELEASED)
          if (ompt_enabled.ompt_callback_mutex_released)
            ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
                ompt_mutex_nest_lock, id(lock), 0);
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void adjust(kmp_taskdata_t *task, int *flags) {
        if (!task->td_flags.final)
          remove_flag(flags, ompt_task_final);
      }

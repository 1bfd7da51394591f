version: 1
id: emit/wrong-flags
severity: error
summary: Flags lack one of a group, or have two
check: emit/one-flag-of-each-group
message: "the flags of {event} need {expected}, but this {fault}"
why: >-
  A tool switches on each group: which construct was cancelled, and whether that was activated or
  detected; a team or a league; the type of a task.
reference: OpenMP 6.0 §33.7, §33.22, §33.37
fails:
  - path: kmp.cpp
    code: |
      void cancel(ompt_data_t *task, int is_loop) {
        int kind = is_loop ? ompt_cancel_loop : ompt_cancel_sections;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, kind, 0);
      }
    line: 5
  - path: kmp.cpp
    code: |
      void cancel(ompt_data_t *task, int is_loop) {
        int kind = is_loop ? ompt_cancel_loop : ompt_cancel_sections;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, kind | ompt_cancel_parallel | ompt_cancel_detected, 0);
      }
    line: 5
  - path: kmp.cpp
    code: |
      void cancel(ompt_data_t *task) {
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, ompt_cancel_loop || ompt_cancel_detected, 0);
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      void cancel(ompt_data_t *task, int is_loop) {
        int kind = is_loop ? ompt_cancel_loop : ompt_cancel_sections;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, kind | ompt_cancel_detected, 0);
      }
  - path: kmp.cpp
    code: |
      void cancel(ompt_data_t *task, int is_loop) {
        int kind = is_loop ? ompt_cancel_loop : ompt_cancel_sections;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, kind | cause(), 0);
      }
  - path: kmp.cpp
    code: |
      void cancel(ompt_data_t *task, int flags) {
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, (flags & ompt_cancel_loop) | ompt_cancel_detected, 0);
      }

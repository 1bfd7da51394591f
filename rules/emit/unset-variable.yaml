version: 1
id: emit/unset-variable
severity: warning
summary: A variable for the tool is set under one test and used under another
check: emit/variable-is-set
message: "{name} can {fault} here"
why: >-
  It works with a test tool that registers every callback, and crashes with one that registers
  only this, or with none.
reference: OpenMP 6.0 §32.2.4
fails:
  - path: kmp.cpp
    code: |
      void next(void) {
        ompt_task_info_t *info = NULL;
        if (ompt_enabled.ompt_callback_work)
          info = __ompt_get_task_info_object(0);
        if (ompt_enabled.ompt_callback_dispatch)
          ompt_callbacks.ompt_callback(ompt_callback_dispatch)(
              region, &info->task_data, ompt_dispatch_iteration, instance);
      }
    line: 7
  - path: kmp.cpp
    code: |
      void __kmpc_barrier(void) {
        ompt_frame_t *frame;
        if (ompt_enabled.enabled)
          frame = &current()->frame;
        frame->enter_frame = ompt_data_none;
      }
    line: 5
passes:
  - path: kmp.cpp
    code: |
      void next(void) {
        ompt_task_info_t *info = NULL;
        if (ompt_enabled.ompt_callback_work || ompt_enabled.ompt_callback_dispatch)
          info = __ompt_get_task_info_object(0);
        if (ompt_enabled.ompt_callback_dispatch)
          ompt_callbacks.ompt_callback(ompt_callback_dispatch)(
              region, &info->task_data, ompt_dispatch_iteration, instance);
      }
  - path: kmp.cpp
    code: |
      void next(void) {
        ompt_task_info_t *info = NULL;
        if (ompt_enabled.enabled)
          info = __ompt_get_task_info_object(0);
        if (ompt_enabled.ompt_callback_dispatch)
          ompt_callbacks.ompt_callback(ompt_callback_dispatch)(
              region, &info->task_data, ompt_dispatch_iteration, instance);
      }

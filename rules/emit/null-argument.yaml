version: 1
id: emit/null-argument
severity: error
summary: An argument is NULL where it may not be, or is not where it must
check: emit/null-where-it-belongs
message: "{parameter} of {event} {fault}"
why: >-
  Tools follow the pointers that the specification promises them. At the end of an implicit task
  it promises NULL, because the region's data may have been freed.
reference: OpenMP 6.0 §34.5.3, §34.7.3
fails:
  - path: kmp.cpp
    code: |
      void wait(ompt_data_t *task) {
        if (ompt_enabled.ompt_callback_sync_region)
          ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
              ompt_sync_region_taskwait, ompt_scope_end, NULL, task, 0);
      }
    line: 4
  - path: kmp.cpp
    code: |
      void leave(kmp_info_t *thread) {
        if (ompt_enabled.ompt_callback_implicit_task)
          ompt_callbacks.ompt_callback(ompt_callback_implicit_task)(
              ompt_scope_end, OMPT_CUR_TEAM_DATA(thread), OMPT_CUR_TASK_DATA(thread), 0, 0, ompt_task_implicit);
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      void wait(ompt_data_t *task) {
        if (ompt_enabled.ompt_callback_sync_region)
          ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
              ompt_sync_region_barrier_implicit_parallel, ompt_scope_end, NULL, task, 0);
      }

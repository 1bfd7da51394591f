version: 1
id: emit/copy-for-tool
severity: warning
summary: A tool is handed a copy of its own data
check: emit/tool-gets-no-copy
message: "{name} is a copy of {data}, so what a tool stores in it in {event} is lost"
why: >-
  The data of a thread, region or task is the tool's to write in any callback, and it expects to
  find that value in the next.
reference: OpenMP 6.0 §33.8
fails:
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(kmp_taskdata_t *task) {
        ompt_data_t data = task->ompt_task_info.task_data;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              &data, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
    line: 2
passes:
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(kmp_taskdata_t *task) {
        ompt_data_t &data = task->ompt_task_info.task_data;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              &data, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(kmp_taskdata_t *task) {
        ompt_data_t data = task->ompt_task_info.task_data;
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              &data, ompt_cancel_loop | ompt_cancel_activated, 0);
        task->ompt_task_info.task_data = data;
      }
  - path: kmp.cpp
    code: |
      void join(kmp_info_t *thread) {
        ompt_data_t data = *OMPT_CUR_TEAM_DATA(thread);
        if (ompt_enabled.ompt_callback_parallel_end)
          ompt_callbacks.ompt_callback(ompt_callback_parallel_end)(
              &data, OMPT_CUR_TASK_DATA(thread), ompt_parallel_team | ompt_parallel_invoker_runtime, 0);
      }

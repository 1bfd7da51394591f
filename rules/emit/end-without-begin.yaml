version: 1
id: emit/end-without-begin
severity: error
summary: A region is ended that was never begun
check: emit/region-is-paired
with: {edge: end}
message: "{region} ends here, but {place} has no matching begin on this path"
why: A tool that keeps a stack of open regions pops the wrong one, or an empty stack.
reference: OpenMP 5.0 §4.4.4.11
fails:
  - path: kmp_tasking.cpp
    code: |
      void split(ompt_data_t *team, ompt_data_t *task) {
        run_tasks();
        if (ompt_enabled.ompt_callback_work)
          ompt_callbacks.ompt_callback(ompt_callback_work)(
              ompt_work_taskloop, ompt_scope_end, team, task, 0, 0);
      }
passes:
  - path: kmp_sched.cpp
    code: |
      void __kmpc_for_static_fini(ompt_data_t *team, ompt_data_t *task) {
        if (ompt_enabled.ompt_callback_work)
          ompt_callbacks.ompt_callback(ompt_callback_work)(
              ompt_work_loop, ompt_scope_end, team, task, 0, 0);
      }
  - path: kmp.cpp
    code: |
      int __kmpc_single(int is_first) {
        ompt_work_t kind = is_first ? ompt_work_single_executor : ompt_work_single_other;
        if (ompt_enabled.ompt_callback_work)
          ompt_callbacks.ompt_callback(ompt_callback_work)(
              kind, ompt_scope_begin, region, task, 1, 0);
        if (!is_first)
          if (ompt_enabled.ompt_callback_work)
            ompt_callbacks.ompt_callback(ompt_callback_work)(
                kind, ompt_scope_end, region, task, 1, 0);
      }
      void __kmpc_end_single() {
        if (ompt_enabled.ompt_callback_work)
          ompt_callbacks.ompt_callback(ompt_callback_work)(
              ompt_work_single_executor, ompt_scope_end, region, task, 1, 0);
      }

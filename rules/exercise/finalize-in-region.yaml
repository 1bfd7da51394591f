version: 1
id: exercise/finalize-in-region
severity: error
summary: ompt_finalize_tool is called inside an explicit region
check: exercise/plays
message: "the tool calls {what} {where}, inside an explicit region{details}"
why: >-
  The runtime cannot end regions and tasks that other threads are still running.
reference: OpenMP 6.0 §36.20
fails:
  - code: |
      static void on_task(ompt_scope_endpoint_t endpoint, void *region, void *task, int size, int index, int flags) {
        if (!(flags & ompt_task_initial)) ((ompt_finalize_tool_t)lookup("ompt_finalize_tool"))();
      }
      static void start(void) { ON(implicit_task, on_task); }
    line: 2
passes:
  - code: |
      static void on_task(ompt_scope_endpoint_t endpoint, void *region, void *task, int size, int index, int flags) {
        if (flags & ompt_task_initial && index == 1 && size == 1) ((ompt_finalize_tool_t)lookup("ompt_finalize_tool"))();
      }
      static void start(void) { ON(implicit_task, on_task); }

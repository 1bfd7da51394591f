version: 1
id: exercise/fails-on-runtime
severity: warning
summary: The tool fails on a real runtime, and not on the stand-in
check: exercise/plays
message: "the tool {what} on {runtime} in the scenario {scenario}"
why: >-
  The stack runs through the tool, but the runtime may have broken the specification first. Compare
  with the runtime's known deviations.
reference: OpenMP 6.0 §34
fails:
  - code: |
      // on a real runtime
      static void on_task(ompt_scope_endpoint_t endpoint, void *region, void *task, unsigned size) {
        if (endpoint == ompt_scope_end && size != 0) abort();
      }
      static void start(void) { ON(implicit_task, on_task); }
    line: 3
    says: "aborts"
passes:
  - code: |
      // on a real runtime
      static void on_task(ompt_scope_endpoint_t endpoint, void *region, void *task, unsigned size) {
        if (endpoint == ompt_scope_end && size != 0) size = 0;
      }
      static void start(void) { ON(implicit_task, on_task); }

version: 1
id: exercise/crash
severity: error
summary: The tool crashes, aborts or exits on events that the specification allows
check: exercise/plays
message: "the tool {what} {where}{details}"
why: >-
  A tool that was tested on one runtime has seen only its habits. Another runtime, or the next
  release, may take any liberty that the specification gives.
reference: OpenMP 6.0 §34
fails:
  - code: |
      static void on_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data) {
        parallel_data->value++;
      }
      static void start(void) { ON(implicit_task, on_task); }
    line: 2
    says: "goes through a null pointer in the callback for implicit_task"
passes:
  - code: |
      static void on_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data) {
        if (endpoint == ompt_scope_begin) parallel_data->value++;
      }
      static void start(void) { ON(implicit_task, on_task); }

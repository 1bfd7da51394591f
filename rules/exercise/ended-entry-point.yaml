version: 1
id: exercise/ended-entry-point
severity: error
summary: An entry point is called after it has become invalid
check: exercise/plays
message: "the tool calls {what} {where}, when it is no longer valid{details}"
why: >-
  ompt_finalize_tool invalidates every entry point, and a device's entry points end with its
  device_finalize event.
reference: OpenMP 6.0 §36.20
fails:
  - code: |
      static ompt_get_thread_data_t get_thread_data;
      static void leave(void) {
        ((ompt_finalize_tool_t)lookup("ompt_finalize_tool"))();
        get_thread_data();
      }
      static void on_flush(void) {}
      static void start(void) {
        get_thread_data = (ompt_get_thread_data_t)lookup("ompt_get_thread_data");
        ON(flush, on_flush), atexit(leave);
      }
    line: 4
    says: "ompt_get_thread_data"
passes:
  - code: |
      static ompt_get_thread_data_t get_thread_data;
      static void leave(void) {
        get_thread_data();
        ((ompt_finalize_tool_t)lookup("ompt_finalize_tool"))();
      }
      static void on_flush(void) {}
      static void start(void) {
        get_thread_data = (ompt_get_thread_data_t)lookup("ompt_get_thread_data");
        ON(flush, on_flush), atexit(leave);
      }

version: 1
id: exercise/sanitizer
severity: error
summary: The sanitizer that the tool was built with reports an error
check: exercise/plays
message: "{what} {where}{details}"
why: >-
  The tool has undefined behaviour on legal events, although it may not crash yet.
reference: OpenMP 6.0 §34
fails:
  - code: |
      // flags: -fsanitize=address
      static void on_thread(ompt_thread_t type, ompt_data_t *data) {
        ((int *)(data->ptr = malloc(4)))[1] = type;
      }
      static void start(void) { ON(thread_begin, on_thread); }
    line: 3
    says: "heap-buffer-overflow"
passes:
  - code: |
      // flags: -fsanitize=address
      static void on_thread(ompt_thread_t type, ompt_data_t *data) {
        ((int *)(data->ptr = malloc(8)))[1] = type;
      }
      static void start(void) { ON(thread_begin, on_thread); }

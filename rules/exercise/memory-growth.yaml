version: 1
id: exercise/memory-growth
severity: warning
summary: The tool keeps more memory each time a program repeats the same constructs
check: exercise/plays
message: "the tool keeps {what} more bytes each time these events repeat, and never frees them{details}"
why: >-
  A real program runs millions of regions and tasks. A tool that keeps its whole trace in memory
  grows on purpose, and is not reported if its finalizer frees that memory.
reference: OpenMP 6.0 §33.8
fails:
  - code: |
      static void on_begin(ompt_data_t *task, void *frame, ompt_data_t *region) { region->ptr = malloc(100); }
      static void on_end(ompt_data_t *region) { region->ptr = NULL; }
      static void start(void) { ON(parallel_begin, on_begin), ON(parallel_end, on_end); }
    line: 1
    says: "more bytes"
passes:
  - code: |
      static void on_begin(ompt_data_t *task, void *frame, ompt_data_t *region) { region->ptr = malloc(100); }
      static void on_end(ompt_data_t *region) { free(region->ptr); }
      static void start(void) { ON(parallel_begin, on_begin), ON(parallel_end, on_end); }

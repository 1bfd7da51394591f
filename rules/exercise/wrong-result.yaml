version: 1
id: exercise/wrong-result
severity: error
summary: The command of --verify refuses what the tool measured
check: exercise/plays
message: "the tool's result is refused: {what}{details}"
why: >-
  The tool was told of every event, in an order that the specification allows, and ended normally.
  A wrong number is believed, where a crash would have been noticed.
reference: OpenMP 6.0 §34
fails:
  - code: |
      // verify: grep -q "\"implicit_tasks\": $(cat "$OMPT_LINT_OUTPUT")," "$OMPT_LINT_TRUTH" || { echo miscounted; exit 1; }
      #include <stdio.h>
      static int tasks;
      static void on_task(ompt_scope_endpoint_t endpoint, void *region, void *task, int size, int index, int flags) {
        if (endpoint == ompt_scope_begin) tasks++;
      }
      static void print(void) { printf("%d", tasks); }
      static void start(void) { ON(implicit_task, on_task), atexit(print); }
    says: "is refused: miscounted"
passes:
  - code: |
      // verify: grep -q "\"implicit_tasks\": $(cat "$OMPT_LINT_OUTPUT")," "$OMPT_LINT_TRUTH" || { echo miscounted; exit 1; }
      #include <stdio.h>
      static int tasks;
      static void on_task(ompt_scope_endpoint_t endpoint, void *region, void *task, int size, int index, int flags) {
        if (endpoint == ompt_scope_begin && !(flags & ompt_task_initial)) tasks++;
      }
      static void print(void) { printf("%d", tasks); }
      static void start(void) { ON(implicit_task, on_task), atexit(print); }

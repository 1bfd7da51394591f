version: 1
id: exercise/null-in-start-result
severity: error
summary: ompt_start_tool returns a result without an initializer or a finalizer
check: exercise/plays
message: "the {what} field of the tool's ompt_start_tool_result_t is NULL"
why: >-
  Both must be functions, and a runtime may call them unchecked.
reference: OpenMP 6.0 §33.30
fails:
  - code: |
      __attribute__((constructor)) static void spoil(void) { result.finalize = NULL; }
      static void start(void) {}
    says: "finalize"
passes:
  - code: |
      static void on_flush(void) {}
      static void start(void) { ON(flush, on_flush); }

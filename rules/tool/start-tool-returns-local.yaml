version: 1
id: tool/start-tool-returns-local
severity: error
summary: ompt_start_tool returns the address of something that ends with the call
check: tool/start-tool-result-lifetime
message: "ompt_start_tool returns the address of {what}"
why: The runtime keeps the pointer, and calls the finalizer through it at exit.
reference: OpenMP 5.0 §4.2.1
fails:
  - code: |
      ompt_start_tool_result_t *ompt_start_tool(unsigned int v, const char *r) {
        ompt_start_tool_result_t result = {start, finish, {0}};
        return &result;
      }
    line: 3
  - code: |
      static ompt_start_tool_result_t result;
      ompt_start_tool_result_t *ompt_start_tool(unsigned int v, const char *r) {
        ompt_start_tool_result_t result = {start, finish, {0}};
        if (wanted()) { return &result; }
        return NULL;
      }
    line: 4
passes:
  - code: |
      static ompt_start_tool_result_t result = {start, finish, {0}};
      ompt_start_tool_result_t *ompt_start_tool(unsigned int v, const char *r) {
        if (verbose) {
          int result = puts(r);
          check(result);
        }
        return &result;
      }
  - code: |
      ompt_start_tool_result_t *ompt_start_tool(unsigned int v, const char *r) {
        static ompt_start_tool_result_t result = {start, finish, {0}};
        return &result;
      }
  - code: |
      ompt_start_tool_result_t *ompt_start_tool(unsigned int omp, const char *runtime) {
        PERSISTENT ompt_start_tool_result_t result;
        return &result;
      }

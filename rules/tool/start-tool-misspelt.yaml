version: 1
id: tool/start-tool-misspelt
severity: warning
summary: A function's name is one slip away from ompt_start_tool
check: tool/start-tool-name
message: "the runtime looks for {expected}, not {found}"
why: The tool builds and links, and the program runs without it.
reference: OpenMP 5.0 §4.2.1
fails:
  - code: |
      ompt_start_tool_result_t *ompt_start_tools(unsigned int omp, const char *runtime) { return 0; }
  - code: |
      ompt_start_tool_result_t *ompt_tool_start(unsigned int omp, const char *runtime) { return 0; }
passes:
  - code: |
      ompt_start_tool_result_t *my_ompt_start_tool(unsigned int omp, const char *runtime) { return 0; }
  - code: |
      static ompt_start_tool_result_t *ompt_tool_start(void) { return 0; }
      ompt_start_tool_result_t *ompt_start_tool(unsigned int omp, const char *runtime) {
        return ompt_tool_start();
      }

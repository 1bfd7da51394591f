version: 1
id: tool/start-tool-hidden
severity: error
summary: ompt_start_tool is not exported
check: tool/start-tool-visibility
message: "the runtime cannot find ompt_start_tool: {cause}"
why: The program runs without the tool, and nothing says so.
reference: OpenMP 5.0 §4.2.1
fails:
  - code: |
      static ompt_start_tool_result_t *ompt_start_tool(unsigned v, const char *r) { return 0; }
  - code: |
      #pragma GCC visibility push(hidden)
      ompt_start_tool_result_t *ompt_start_tool(unsigned v, const char *r) { return 0; }
passes:
  - code: |
      #pragma GCC visibility push(hidden)
      __attribute__((visibility("default")))
      ompt_start_tool_result_t *ompt_start_tool(unsigned v, const char *r) { return 0; }
  - path: tool.cpp
    code: |
      namespace impl { static ompt_start_tool_result_t *ompt_start_tool() { return nullptr; } }
      extern "C" ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
        return impl::ompt_start_tool();
      }

version: 1
id: tool/start-tool-signature
severity: error
summary: ompt_start_tool has the wrong signature
check: tool/start-tool-signature
message: "in {function}, {part} is {found}; it must be {expected}"
why: >-
  The runtime calls it by name, with no check. Where the header declares it, the definition
  conflicts in C and becomes a mangled overload in C++.
reference: OpenMP 5.0 §4.2.1
fails:
  - code: |
      ompt_start_tool_result_t ompt_start_tool(unsigned int v, const char *r) { return result; }
passes:
  - code: |
      ompt_start_tool_result_t *ompt_start_tool(unsigned v, char const *r) { return &result; }
  - path: tool.cpp
    code: |
      namespace impl { static ompt_start_tool_result_t *ompt_start_tool() { return nullptr; } }
      extern "C" ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
        return impl::ompt_start_tool();
      }

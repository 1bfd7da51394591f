version: 1
id: tool/start-tool-mangled
severity: warning
summary: ompt_start_tool is defined in C++ without C linkage
check: tool/start-tool-linkage
message: 'ompt_start_tool is not declared extern "C"'
why: >-
  The runtime looks for the unmangled name and, not finding it, runs without the tool and says
  nothing. It is a warning because the omp-tools.h of the ARB, of Intel and of LLVM from 19 on
  declares the function and so lends it C linkage; that of LLVM up to 18 does not.
reference: OpenMP 5.0 §4.2.1
fails:
  - path: tool.cpp
    code: |
      ompt_start_tool_result_t *ompt_start_tool(unsigned int, const char *) { return nullptr; }
passes:
  - path: tool.cpp
    code: |
      #ifdef __cplusplus
      extern "C" {
      #endif
      ompt_start_tool_result_t *ompt_start_tool(unsigned int, const char *) { return nullptr; }
      #ifdef __cplusplus
      }
      #endif
  - path: tool.cpp
    code: |
      namespace impl { static ompt_start_tool_result_t *ompt_start_tool() { return nullptr; } }
      extern "C" ompt_start_tool_result_t *ompt_start_tool(unsigned, const char *) {
        return impl::ompt_start_tool();
      }
  - path: tool.cpp
    code: |
      __BEGIN_DECLS
      int start(ompt_function_lookup_t, int, ompt_data_t *);
      ompt_start_tool_result_t *ompt_start_tool(unsigned int, const char *) { return nullptr; }
      __END_DECLS

version: 1
id: emit/runtime-not-judged
severity: note
summary: A runtime matches no profile, so its callback sites are not checked
check: tool/loader-has-profile
with: {strings: [OMP_TOOL_LIBRARIES, ompt_start_tool]}
message: "this runtime matches no runtime profile, so its callback sites were not checked"
why: >-
  Without this note, a runtime other than LLVM's would look as if its callback sites were right.
  A profile, given with --rules, tells the emit rules how the runtime spells them.
reference: OpenMP 5.0 §4.2.2
fails:
  - code: |
      void *find_tool(void) {
        void *library = dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_LAZY);
        return dlsym(library, "ompt_start_tool");
      }
    line: 2
  - files: {settings.c: 'char *tools(void) { return getenv("OMP_TOOL_LIBRARIES"); }'}
    code: |
      void *find_tool(void) { return dlsym(dlopen(tools(), RTLD_LAZY), "ompt_start_tool"); }
passes:
  - code: |
      /* A launcher: the runtime will look for "ompt_start_tool". */
      void launch(void) { setenv("OMP_TOOL_LIBRARIES", "libmy_ompt_tool.so", 1); }
  - path: ompt-general.cpp
    code: |
      #include "ompt-specific.h"
      void *find_tool() { return dlsym(dlopen(getenv("OMP_TOOL_LIBRARIES"), 1), "ompt_start_tool"); }

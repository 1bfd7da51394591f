version: 1
id: emit/syntax-error
severity: error
summary: "OMPT code that does not parse, in any #if branch"
check: emit/syntax
message: "syntax error in OMPT code: {cause}"
why: The configuration that compiles this branch cannot be built.
reference: ISO C++, [gram.stmt]
fails:
  - path: kmp_csupport.cpp
    code: |
      void flush() {
      #if !KMP_USE_DYNAMIC_LOCK
        if (ompt_enabled.enabled) && ompt_enabled.ompt_callback_flush) {
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
        }
      #endif
      }
    line: 3
passes:
  - path: kmp_csupport.cpp
    code: |
      void flush() {
      #if KMP_USE_DYNAMIC_LOCK
        if (ompt_enabled.ompt_callback_flush) {
      #else
        if ((ompt_enabled.enabled) && ompt_enabled.ompt_callback_flush) {
      #endif
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
        }
      }

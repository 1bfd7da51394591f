version: 1
id: emit/argument-count
severity: error
summary: A callback is called with too few or too many arguments
check: emit/argument-count
message: "{event} takes {needed} arguments, not {count}"
why: When a signature changes, the sites in branches that no build compiles are left behind.
reference: OpenMP 5.0 §4.5.2
fails:
  - path: kmp_csupport.cpp
    code: |
      void flush() {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data());
      }
passes:
  - path: kmp_csupport.cpp
    code: |
      void flush() {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(data<int, long>(1, 2), 0);
      }
  - path: kmp.cpp
    code: |
      #define FLUSH_ARGUMENTS data, codeptr
      void flush() { if (ompt_enabled.ompt_callback_flush) ompt_callbacks.ompt_callback(ompt_callback_flush)(FLUSH_ARGUMENTS); }
  - path: kmp.cpp
    code: |
      void flush() { if (ompt_enabled.ompt_callback_flush) ompt_callbacks.ompt_callback(ompt_callback_flush)(a < b ? d : 0, c > (e) ? ra : 0); }

version: 1
id: emit/missing-guard
severity: error
summary: A callback is called without testing that a tool registered it
check: emit/guard
with: {tests: none}
message: "{event} is called without testing that it is registered"
why: A tool registers only the callbacks it wants. The others are null pointers.
reference: OpenMP 5.0 §4.6.1.3
fails:
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_flush() {
        if (ompt_enabled.enabled)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
      }
    line: 3
passes:
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_flush() {
        if (!ompt_enabled.enabled || !ompt_enabled.ompt_callback_flush)
          return;
        ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
      }

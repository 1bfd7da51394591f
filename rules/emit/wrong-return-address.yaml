version: 1
id: emit/wrong-return-address
severity: warning
summary: A return address is taken in a helper, or at the wrong level
check: emit/return-address-is-the-programs
message: "this return address is not that of the program's call: {fault}"
why: >-
  A helper returns into the runtime, so a tool shows a line of the runtime in place of the
  program's. Only inlining can hide that.
reference: OpenMP 6.0 §34
fails:
  - path: kmp.cpp
    code: |
      static void flush(void) {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              data, OMPT_GET_RETURN_ADDRESS(0));
      }
      void __kmpc_flush(void) { flush(); }
    line: 4
  - path: kmp.cpp
    code: |
      void __kmpc_flush(void) {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              data, OMPT_GET_RETURN_ADDRESS(1));
      }
    line: 4
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_unset_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_released)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
              ompt_mutex_lock, id(lock), OMPT_GET_RETURN_ADDRESS(0));
      }
    line: 5
passes:
  - path: kmp.cpp
    code: |
      static void flush(void *codeptr) {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              data, codeptr);
      }
      void __kmpc_flush(void) { flush(OMPT_GET_RETURN_ADDRESS(0)); }

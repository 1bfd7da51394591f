version: 1
id: emit/wrong-guard
severity: error
summary: The test before a callback is that of another callback
check: emit/guard
with: {tests: another}
message: "{event} is called under a test of {found}"
why: >-
  A tool that registers only the tested callback crashes on a null pointer, and one that registers
  only the called one misses the event.
reference: OpenMP 5.0 §4.6.1.3
fails:
  - path: kmp_csupport.cpp
    code: |
      void own(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(ompt_mutex_lock, id(lock), 0);
      }
    line: 2
passes:
  - path: kmp_csupport.cpp
    code: |
      void own(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire) {
          if (UNLIKELY(ompt_enabled.ompt_callback_mutex_acquired != 0))
            ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(ompt_mutex_lock, id(lock), 0);
        }
      }

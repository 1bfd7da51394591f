version: 1
id: emit/wrong-event
severity: error
summary: A routine emits an event that is not among its own
check: emit/event-belongs-to-routine
message: "{routine} emits {found}, which is not one of its events"
why: >-
  Several lock events share a signature, so the compiler accepts one for another. A race detector
  then sees a release where there was an acquire.
reference: OpenMP 5.1 §3.9
fails:
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_unset_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(ompt_mutex_lock, id(lock), 0);
      }
passes:
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_unset_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_released)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(ompt_mutex_lock, id(lock), 0);
      }

version: 1
id: emit/wrong-order
severity: warning
summary: Events come in the wrong order, or on the wrong side of their deed
check: emit/events-are-in-order
message: "{second} comes before {first}"
why: >-
  A tool times the span between two events, and a race detector orders accesses by them. A lock
  that is reported before it is held orders nothing.
reference: OpenMP 6.0 §17, §28
fails:
  - path: kmp.cpp
    code: |
      void enter(kmp_lock_t *lock) {
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_atomic, id(lock), 0);
        __kmp_acquire_queuing_lock(lock);
      }
  - path: kmp.cpp
    code: |
      void leave(void) {
        if (ompt_enabled.ompt_callback_sync_region)
          ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
              ompt_sync_region_taskgroup, ompt_scope_end, region, task, 0);
        if (ompt_enabled.ompt_callback_sync_region_wait)
          ompt_callbacks.ompt_callback(ompt_callback_sync_region_wait)(
              ompt_sync_region_taskgroup, ompt_scope_end, region, task, 0);
      }
passes:
  - path: kmp.cpp
    code: |
      void enter(kmp_lock_t *lock) {
        __kmp_acquire_queuing_lock(lock);
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_atomic, id(lock), 0);
      }

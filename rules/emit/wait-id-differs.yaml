version: 1
id: emit/wait-id-differs
severity: warning
summary: The events of one mutex have different wait ids
check: emit/one-wait-id
message: "{receiver} has the wait id {found}, but {other} has {expected}"
why: >-
  A tool knows a mutex only by its wait id. A race detector that sees one lock acquired and
  another released reports races that do not exist.
reference: OpenMP 6.0 §33.40
fails:
  - path: kmp.cpp
    code: |
      void __kmpc_set_lock(void **user_lock) {
        kmp_lock_t *lock = lookup(user_lock);
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, (ompt_wait_id_t)user_lock, 0);
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_lock, (ompt_wait_id_t)lock, 0);
      }
    line: 8
  - path: kmp.cpp
    code: |
      void __kmpc_set_lock(int gtid, void **user_lock) {
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_lock, (ompt_wait_id_t)user_lock, 0);
      }
      void __kmpc_unset_lock(int gtid, void **user_lock) {
        if (ompt_enabled.ompt_callback_mutex_released)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
              ompt_mutex_lock, (ompt_wait_id_t)gtid, 0);
      }
    line: 9
  - path: kmp.cpp
    code: |
      void take(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, (ompt_wait_id_t)lock, 0);
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_lock, (ompt_wait_id_t)*lock, 0);
      }
    line: 7
passes:
  - path: kmp.cpp
    code: |
      void __kmpc_set_lock(void **user_lock) {
        ompt_wait_id_t id = (ompt_wait_id_t)(uintptr_t)user_lock;
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, (ompt_wait_id_t)user_lock, 0);
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_lock, id, 0);
      }
      void __kmpc_unset_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_released)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
              ompt_mutex_lock, (ompt_wait_id_t)lock, 0);
      }
  - path: kmp.cpp
    code: |
      void take(ompt_thread_info_t *info, void **lock) {
        info->wait_id = (ompt_wait_id_t)lock;
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, info->wait_id, 0);
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_lock, (ompt_wait_id_t)lock, 0);
      }

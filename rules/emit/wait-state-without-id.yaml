version: 1
id: emit/wait-state-without-id
severity: warning
summary: A thread waits for a mutex without a wait id
check: emit/wait-state-has-id
message: "the thread enters {state} without a wait id"
why: >-
  ompt_get_state gives the id with the state, so that a profiler can blame the thread that holds
  the mutex.
reference: OpenMP 6.0 §36.13
fails:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void acquire(ompt_thread_info_t *info, kmp_lock_t *lock) {
        ompt_state_t before = info->state;
        info->state = ompt_state_wait_lock;
        while (!try_lock(lock))
          if (is_cancelled())
            break;
        info->state = before;
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void acquire(ompt_thread_info_t *info, kmp_lock_t *lock) {
        ompt_state_t before = info->state;
        info->wait_id = (ompt_wait_id_t)lock;
        info->state = ompt_state_wait_lock;
        while (!try_lock(lock))
          if (is_cancelled())
            break;
        info->state = before;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void acquire(ompt_thread_info_t *info, kmp_lock_t *lock) {
        ompt_state_t before = info->state;
        info->state = ompt_state_wait_taskwait;
        while (!try_lock(lock))
          if (is_cancelled())
            break;
        info->state = before;
      }

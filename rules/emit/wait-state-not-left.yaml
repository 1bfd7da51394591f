version: 1
id: emit/wait-state-not-left
severity: warning
summary: A thread is still in a wait state when it has stopped waiting
check: emit/is-undone
with: {members: [state]}
message: "the thread is still in a wait state {where}"
why: >-
  A profiler counts the thread as waiting for as long as its state says so, and blames a mutex or
  barrier for the program's own work.
reference: OpenMP 6.0 §33.31
fails:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void acquire(ompt_thread_info_t *info, kmp_lock_t *lock) {
        ompt_state_t before = info->state;
        info->wait_id = (ompt_wait_id_t)lock;
        info->state = ompt_state_wait_lock;
        while (!try_lock(lock))
          if (is_cancelled())
            return;
        info->state = before;
      }
    line: 8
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

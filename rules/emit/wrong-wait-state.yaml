version: 1
id: emit/wrong-wait-state
severity: error
summary: A thread waits in the state of another construct
check: emit/wait-state-fits-events
message: "the thread waits in {found}, but its events are of {kind}"
why: >-
  A profiler shows the waiting time under the wrong construct.
reference: OpenMP 6.0 §33.31
fails:
  - path: kmp.cpp
    code: |
      void __kmpc_ordered(ompt_thread_info_t *info, ompt_wait_id_t id) {
        info->wait_id = id;
        info->state = ompt_state_wait_critical;
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_ordered, 0, 0, id, 0);
      }
    line: 3
passes:
  - path: kmp.cpp
    code: |
      void __kmpc_ordered(ompt_thread_info_t *info, ompt_wait_id_t id) {
        info->wait_id = id;
        info->state = ompt_state_wait_ordered;
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_ordered, 0, 0, id, 0);
      }
  - path: kmp.cpp
    code: |
      void __kmpc_ordered(ompt_thread_info_t *info, ompt_wait_id_t id) {
        info->wait_id = id;
        info->state = ompt_state_wait_mutex;
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_ordered, 0, 0, id, 0);
      }

version: 1
id: emit/wrong-role
severity: error
summary: A value is passed or stored where one of another meaning belongs
check: emit/roles-match
message: "{receiver} gets {found}; it takes {expected}"
why: >-
  A task's, a region's and a thread's data have one type, and so have frame and return addresses,
  so the compiler accepts any of them. The tool then takes its record of a region for that of a
  task.
reference: OpenMP 6.0 §33.8, §33.15, §34
fails:
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(kmp_info_t *thread) {
        ompt_data_t *task_data = OMPT_CUR_TEAM_DATA(thread);
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task_data, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
    line: 2
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(void) {
        ompt_data_t *data;
        __ompt_get_task_info_internal(0, NULL, NULL, NULL, &data, NULL);
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              data, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
    line: 3
  - path: kmp.cpp
    code: |
      #define HERE OMPT_GET_FRAME_ADDRESS(0)
      void __kmpc_flush(void) {
        const void *where = HERE;
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              __ompt_get_thread_data_internal(), where);
      }
    line: 3
  - path: kmp.cpp
    code: |
      #define HERE OMPT_GET_FRAME_ADDRESS(0)
      void __kmpc_flush(void) {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              __ompt_get_thread_data_internal(), HERE);
      }
    line: 5
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void enter(ompt_frame_t *frame) { frame->enter_frame.ptr = OMPT_GET_RETURN_ADDRESS(0); }
    line: 2
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      static void wait(void *frame_address, void *return_address) {}
      void __kmpc_omp_taskwait(void) { wait(OMPT_GET_RETURN_ADDRESS(0), OMPT_GET_FRAME_ADDRESS(0)); }
    line: 3
  - path: kmp.cpp
    code: |
      void start(kmp_team_t *team, int gtid) {
        if (ompt_enabled.ompt_callback_implicit_task)
          ompt_callbacks.ompt_callback(ompt_callback_implicit_task)(
              ompt_scope_begin, region, task, team->t.t_nproc, gtid, ompt_task_implicit);
      }
    line: 4
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      ompt_data_t *data_of(kmp_team_t *team, int gtid, int tid) {
        return &team->t.t_implicit_task_taskdata[gtid].ompt_task_info.task_data;
      }
    line: 3
  - path: kmp.cpp
    code: |
      void give_up(lock_t *lock) {
        if (ompt_enabled.ompt_callback_mutex_released)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
              ompt_mutex_lock, (ompt_wait_id_t)&lock, 0);
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(kmp_info_t *thread) {
        ompt_data_t *data = OMPT_CUR_TEAM_DATA(thread);
        data = OMPT_CUR_TASK_DATA(thread);
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              data, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
  - path: kmp.cpp
    code: |
      void __kmpc_cancel(kmp_info_t *thread) {
        ompt_data_t *parallel_data = find(thread);
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              parallel_data, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
  - path: kmp.cpp
    code: |
      void start(kmp_team_t *team, int gtid) {
        if (ompt_enabled.ompt_callback_implicit_task)
          ompt_callbacks.ompt_callback(ompt_callback_implicit_task)(
              ompt_scope_begin, region, task, team->t.t_nproc, __kmp_tid_from_gtid(gtid), ompt_task_implicit);
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      ompt_data_t *data_of(kmp_team_t *team, int gtid, int tid) {
        return &team->t.t_implicit_task_taskdata[tid].ompt_task_info.task_data;
      }
  - path: kmp.cpp
    code: |
      void give_up(lock_t &lock) {
        if (ompt_enabled.ompt_callback_mutex_released)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_released)(
              ompt_mutex_lock, (ompt_wait_id_t)&lock, 0);
      }

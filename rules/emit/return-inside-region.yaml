version: 1
id: emit/return-inside-region
severity: warning
summary: A return skips the end of a region that the function began
check: emit/no-return-inside-region
message: "{way} skips the end of {region} ({event})"
why: >-
  The region stays open for the tool. It is a warning because the conditions of the begin and of
  the return may never hold together.
reference: OpenMP 5.0 §4.4.4.11
fails:
  - path: kmp_tasking.cpp
    code: |
      #define TASKLOOP(endpoint) if (ompt_enabled.ompt_callback_work) \
        ompt_callbacks.ompt_callback(ompt_callback_work)(ompt_work_taskloop, endpoint, team, task, n, 0)
      void split(int n) {
        TASKLOOP(ompt_scope_begin);
        if (n == 0)
          return;
        TASKLOOP(ompt_scope_end);
      }
    line: 6
  - path: kmp.cpp
    code: |
      void __kmpc_set_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, id(lock), 0);
        if (try_lock(lock))
          return;
        wait_for(lock);
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(
              ompt_mutex_lock, id(lock), 0);
      }
    line: 6
  - path: kmp.cpp
    code: |
      void wait_for(kmp_taskdata_t *task) {
        int has_children = task->children;
        if (ompt_enabled.ompt_callback_sync_region)
          ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
              ompt_sync_region_taskwait, ompt_scope_begin, region, data, 0);
        wait(task);
        if (has_children)
          if (ompt_enabled.ompt_callback_sync_region)
            ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
                ompt_sync_region_taskwait, ompt_scope_end, region, data, 0);
      }
    line: 9
passes:
  - path: kmp_tasking.cpp
    code: |
      #define TASKLOOP(endpoint) if (ompt_enabled.ompt_callback_work) \
        ompt_callbacks.ompt_callback(ompt_callback_work)(ompt_work_taskloop, endpoint, team, task, n, 0)
      void split(int n) {
        TASKLOOP(ompt_scope_begin);
        if (n == 0) {
          TASKLOOP(ompt_scope_end);
          return;
        }
        TASKLOOP(ompt_scope_end);
      }
  - path: kmp.cpp
    code: |
      void wait_for(kmp_taskdata_t *task) {
        int has_begun = ompt_enabled.ompt_callback_sync_region;
        if (ompt_enabled.ompt_callback_sync_region)
          ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
              ompt_sync_region_taskwait, ompt_scope_begin, region, data, 0);
        wait(task);
        if (has_begun)
          if (ompt_enabled.ompt_callback_sync_region)
            ompt_callbacks.ompt_callback(ompt_callback_sync_region)(
                ompt_sync_region_taskwait, ompt_scope_end, region, data, 0);
      }
  - path: kmp.cpp
    code: |
      #define TASKLOOP(endpoint) if (ompt_enabled.ompt_callback_work) \
        ompt_callbacks.ompt_callback(ompt_callback_work)(ompt_work_taskloop, endpoint, team, task, n, 0)
      void split(int n) {
        TASKLOOP(ompt_scope_begin);
        for (int i = 0; i <= n; i++)
          if (i == n)
            TASKLOOP(ompt_scope_end);
      }

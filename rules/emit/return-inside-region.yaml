version: 1
id: emit/return-inside-region
severity: warning
summary: A return skips the end of a region that the function began
check: emit/no-return-inside-region
message: "this return skips the end of {region} ({event})"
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

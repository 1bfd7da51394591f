version: 1
id: emit/wrong-enum
severity: error
summary: An argument is a constant of another enum
check: emit/argument-enum
message: "{constant} is an {found}, but '{parameter}' of {event} takes {expected}"
why: >-
  C converts between enums in silence, and so does C++ for flags held in an int or behind a cast.
  The tool gets a number that means something else.
reference: OpenMP 5.0 §4.4.4
fails:
  - path: kmp_tasking.cpp
    code: |
      void finish(ompt_data_t *task) {
        int flags = ompt_parallel_team;
        if (ompt_enabled.ompt_callback_implicit_task)
          ompt_callbacks.ompt_callback(ompt_callback_implicit_task)(
              ompt_scope_end, NULL, task, 0, 1, flags);
      }
    line: 2
passes:
  - path: kmp_tasking.cpp
    code: |
      void finish(ompt_data_t *task, int parallel_flags) {
        int flags = parallel_flags & ompt_parallel_league ? ompt_task_initial : ompt_task_implicit;
        if (ompt_enabled.ompt_callback_implicit_task)
          ompt_callbacks.ompt_callback(ompt_callback_implicit_task)(
              ompt_scope_end, NULL, task, 0, 1, flags);
      }

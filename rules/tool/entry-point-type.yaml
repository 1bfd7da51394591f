version: 1
id: tool/entry-point-type
severity: error
summary: An entry point is cast to the type of another
check: tool/entry-point-types
message: "{name} is cast to {found}; its type is {expected}"
why: Either the name or the type was left behind when the line was copied.
reference: OpenMP 5.0 §4.6
fails:
  - path: tool.cpp
    code: |
      int start(ompt_function_lookup_t lookup) {
        auto info = reinterpret_cast<ompt_get_task_info_t>(lookup("ompt_get_parallel_info"));
      }
  - code: |
      void setup(ompt_function_lookup_t lookup) { info = (ompt_get_state_t)(*lookup)("ompt_get_task_info"); }
passes:
  - path: tool.cpp
    code: |
      int start(ompt_function_lookup_t lookup) {
        auto info = reinterpret_cast<ompt_get_task_info_t>(lookup("ompt_get_task_info"));
      }

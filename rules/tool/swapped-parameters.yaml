version: 1
id: tool/swapped-parameters
severity: warning
summary: A callback's parameter names show that two of the same type are swapped
check: tool/parameter-order
with:
  synonyms:
    encountering_task_data: [parent_task_data, task_data]
    actual_parallelism: [team_size]
    index: [thread_num]
    prior_task_data: [first_task_data]
    next_task_data: [second_task_data]
    src_task_data: [first_task_data]
    sink_task_data: [second_task_data]
    flags: [type, flag]
message: "parameter {number} of {function} is named {found}, but {event} passes {expected} there"
why: Even a typed assignment accepts it, and the tool files one object's data under another.
reference: OpenMP 5.0 §4.5.2
fails:
  - code: |
      void on_end(ompt_data_t *task_data, ompt_data_t *parallel_data, int flags, const void *ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_parallel_end, (ompt_callback_t)on_end);
      }
passes:
  - code: |
      void on_end(ompt_data_t *region, ompt_data_t *task_data, int flags, const void *ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_parallel_end, (ompt_callback_t)on_end);
      }

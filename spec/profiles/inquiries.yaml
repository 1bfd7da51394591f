# Records that hold what the runtime's entry points answered. Fields are as in recording.yaml.
version: 1
records:
  # Starts an inquiry. `during` is a callback's name, `program` or `sample`. The records of the
  # levels follow it on the same thread. execute/c/stack.c has the words for addresses.
  thread_info:
    during: text
    state: {enum: ompt_state_t}
    wait_id: unsigned
    thread_data: id
    return_address: text
    task_frame: text
    caller: text
  task_info:
    level: number
    result: number
    flags: {flags: ompt_task_flag_t}
    task_data: id
    parallel_data: id
    thread_num: number
    exit_frame: text
    enter_frame: text
    exit_frame_flags: text
    enter_frame_flags: text
  parallel_info: {level: number, result: number, parallel_data: id, team_size: number}
  # What an entry point or a routine gave, beside what is known to be true.
  answer: {entry: text, what: text, expected: number, found: number}
  # The same, where the specification allows any answer.
  choice: {what: text, found: text}
  enumerated: {entry: text, value: number, name: text}
  registration: {callback: text, answer: {enum: ompt_set_result_t}, beside: text}
  # A call that reached one of the tools of a scenario's `start`.
  tool_call: {tool: text, call: text}
  device_tracing: {device_num: number, submissions: {enum: ompt_set_result_t}}
  device_record: {device_num: number, type: number, target_id: unsigned, host_op_id: unsigned}

# A device's lookup may lack these. It must have every other device entry point of OpenMP 5.0.
optional_device_entry_points: [ompt_set_trace_ompt, ompt_get_record_ompt]

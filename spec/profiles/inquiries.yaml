# Records that hold what the runtime's entry points answered. Fields are as in recording.yaml.
version: 1
records:
  # Starts an inquiry. `during` is a callback's name, `program` or `sample`. The records of the
  # levels follow it on the same thread. An address is stored as one of `places`.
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
  # The entry point, or a pointer that it gave, led to SIGSEGV or SIGBUS. The inquiry ends there.
  fault: {entry: text, level: number, during: text}
  # The program has an offloading library, which cannot open the runtime by the name that it tries.
  unconnected: {library: text, opens: text}
  # A warning that the runtime printed during a scenario.
  said: {text: text}
  # What an entry point or a routine gave, beside what is known to be true.
  answer: {entry: text, what: text, expected: number, found: number}
  # The same, where the specification allows any answer.
  choice: {what: text, found: text}
  enumerated: {entry: text, value: number, name: text}
  registration: {callback: text, answer: {enum: ompt_set_result_t}, beside: text}
  # A call that reached one of the tools of a scenario's `start`.
  tool_call: {tool: text, call: text}
  # What a scenario needs and has not found, so that it is unsupported.
  lacking: {what: text}
  # What ompt_set_trace_ompt answered for submissions, and whether it promised all data operations.
  device_tracing: {device_num: number, submissions: {enum: ompt_set_result_t}, data_operations: number}
  # `command` is start, pause, resume, flush or stop.
  device_control: {device_num: number, command: text, result: number}
  # The device's time in the callback that begins an operation.
  device_clock: {host_op_id: unsigned, now: unsigned}
  # A trace record. `of` names its callback, and `now` is the device's time when it was delivered.
  device_record:
    device_num: number
    of: text
    host_op_id: unsigned
    thread_id: unsigned
    began: unsigned
    ended: unsigned
    now: unsigned
    requested_num_teams: unsigned
    optype: number
    src_device_num: number
    dest_device_num: number
    bytes: unsigned

# Where an address lies. Traces store the texts, so those never change; spec/wording.yaml has the
# words for messages.
places:
  unset: not set
  set: set
  returned: a frame that has returned
  out-of-order: below a younger frame
  program-frame: a frame of the program
  runtime-frame: a frame of the runtime
  inner-frame: an inner frame of the runtime
  no-address: "NULL"
  the-call: the call
  tail-call: a tail call
  in-program: elsewhere in the program
  in-runtime: in the runtime

# A device's lookup may lack these. It must have every other device entry point of OpenMP 5.0.
optional_device_entry_points: [ompt_set_trace_ompt, ompt_get_record_ompt]

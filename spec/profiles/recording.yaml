# What a recorded event holds beyond the parameters that callbacks.yaml declares.
version: 1

# The tool gives these objects their ids. `if_unset` objects may have one already.
creates:
  thread_begin: {new: [thread_data]}
  parallel_begin: {new: [parallel_data]}
  implicit_task: {new: [task_data], if_unset: [parallel_data], if_flag: ompt_task_initial}
  task_create: {new: [new_task_data]}
  target_emi: {if_unset: [target_data]}
  target_data_op_emi: {fresh: [host_op_id]}
  target_submit_emi: {fresh: [host_op_id]}

# Parameters that point to arrays, and the parameter that gives their length.
arrays:
  dependences: {deps: ndeps}
  target_map: &maps {host_addr: nitems, device_addr: nitems, bytes: nitems, mapping_flags: nitems}
  target_map_emi: *maps

# For these kinds, dispatch's `instance` points to an ompt_dispatch_chunk_t.
chunk_kinds:
  - ompt_dispatch_ws_loop_chunk
  - ompt_dispatch_taskloop_chunk
  - ompt_dispatch_distribute_chunk

# Callbacks that a device takes through ompt_start_trace instead of ompt_set_callback.
device_callbacks: [buffer_request, buffer_complete]

# Records that are not callbacks, with their fields.
records:
  finalize: {}
  exit: {status: number, signal: text, timeout: number}
  result: {step: number, what: text, expected: number, found: number}
  mark:
    phase: text
    step: number
    token: number
    parent: number
    value: number
    size: number
    task_data: id
    parallel_data: id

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
chunk_kinds: &chunk_kinds
  - ompt_dispatch_ws_loop_chunk
  - ompt_dispatch_taskloop_chunk
  - ompt_dispatch_distribute_chunk

# An ompt_data_t that points to a record is stored as the record's members.
unpacked:
  dispatch:
    instance: {record: ompt_dispatch_chunk_t, when: {kind: *chunk_kinds}}

# Callbacks that a device takes through ompt_start_trace instead of ompt_set_callback.
device_callbacks: [buffer_request, buffer_complete]

# What `record --inquire` calls at the end of a callback, beside inquire_after.
inquiry_hooks:
  device_initialize: inquire_device(device_num, device, (lookup_t)lookup)

# Records that are not callbacks, with their fields. A field names a codec of trace/codecs.py, or
# is `{enum: TYPE}` or `{flags: TYPE}`. All but the last two may be absent from a record.
records:
  finalize: {}
  exit: {status: number, signal: text, timeout: number, replaced: number, lost: text}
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

# Records that describe the process. They are no events, and go into a trace's header.
notes:
  process:
    omp_version: unsigned
    runtime: text
    library: text
    pid: number
    started: unsigned
    forked_from: number
    rank: number
    inquire: number
  registered: {callback: text, answer: {enum: ompt_set_result_t}}
  module: {path: text, base: unsigned, start: unsigned, end: unsigned, modified: number}

# The variables in which MPI launchers give a process its rank, and the number of ranks.
launchers:
  - {rank: OMPI_COMM_WORLD_RANK, size: OMPI_COMM_WORLD_SIZE}
  - {rank: PMI_RANK, size: PMI_SIZE}
  - {rank: FLUX_TASK_RANK, size: FLUX_JOB_SIZE}
  - {rank: SLURM_PROCID, size: SLURM_STEP_NUM_TASKS}

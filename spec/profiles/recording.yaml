# What a recorded event holds beyond the parameters that callbacks.yaml declares. Each callback also
# has its `site`: the address in the runtime that it returns to.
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
  target_emi: device_of_construct = device_num
  target_submit_emi: note_operation(endpoint, host_op_id, device_of_construct, device_of_construct)
  target_data_op_emi: note_operation(endpoint, host_op_id, src_device_num, dest_device_num)

# What `record --limit` calls before and after it writes an event; see execute/c/thinning.c. A part of
# the trace with any other callback is never taken out.
thinning:
  parallel_begin: {before: begin_region(parallel_data)}
  parallel_end: {after: end_region()}
  implicit_task:
    before: if (endpoint == ompt_scope_begin) begin_implicit_task(flags, parallel_data, actual_parallelism)
    after: if (endpoint == ompt_scope_end) end_implicit_task()
  sync_region:
    after: >-
      if (kind == ompt_sync_region_taskgroup) own_writer()->open_brackets += DIRECTION(endpoint);
      else if (kind != ompt_sync_region_taskwait && endpoint == ompt_scope_end) pass_barrier(parallel_data)
  # With gcc's code, the executor of `single` has no end.
  work: {after: "if (work_type != ompt_work_single_executor) own_writer()->open_brackets += DIRECTION(endpoint)"}
  reduction: {after: own_writer()->open_brackets += DIRECTION(endpoint)}
  cancel: {after: stop_phases()}
  task_create: {after: "tilt(id_of(new_task_data), 0, +1)"}
  task_schedule:
    after: >-
      if (prior_task_status == ompt_task_complete || prior_task_status == ompt_task_cancel ||
      prior_task_status == ompt_task_late_fulfill || prior_task_status == ompt_taskwait_complete)
      tilt(id_of(prior_task_data), 0, -1)
  lock_init: {after: "tilt(wait_id, UINT64_MAX, +1)"}
  lock_destroy: {after: "tilt(wait_id, UINT64_MAX, -1)"}
  mutex_acquired: {after: "tilt(wait_id, thread_number, +1)"}
  mutex_released: {after: "tilt(wait_id, thread_number, -1)"}
  nest_lock: {after: "tilt(wait_id, thread_number, DIRECTION(endpoint))"}
  mutex_acquire: {}
  sync_region_wait: {}
  dispatch: {}
  masked: {}
  flush: {}
  dependences: {}
  task_dependence: {}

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
    job: text
    ranked_by: text
    thread_library: text
  registered: {callback: text, answer: {enum: ompt_set_result_t}}
  call_chain: {addresses: words}
  module: {path: text, base: unsigned, start: unsigned, end: unsigned, modified: number, families: text}

# A module whose dynamic symbols have only one of these prefixes was made by one of its compilers.
callers: {GOMP_: gcc, __kmpc_: clang flang}

# The variables in which launchers give a process its rank, the number of ranks, and the name of the
# launch. The first launcher whose rank is set counts, so one that others run inside comes last.
launchers:
  - {rank: OMPI_COMM_WORLD_RANK, size: OMPI_COMM_WORLD_SIZE, job: [PMIX_NAMESPACE]}
  - {rank: PALS_RANKID, size: PMI_SIZE, job: [PALS_APID]}
  - {rank: PMI_RANK, size: PMI_SIZE}
  - {rank: MV2_COMM_WORLD_RANK, size: MV2_COMM_WORLD_SIZE}
  - {rank: PMIX_RANK, job: [PMIX_NAMESPACE]}
  - {rank: ALPS_APP_PE, job: [ALPS_APP_ID]}
  - {rank: FLUX_TASK_RANK, size: FLUX_JOB_SIZE, job: [FLUX_JOB_ID]}
  - {rank: SLURM_PROCID, size: SLURM_STEP_NUM_TASKS, job: [SLURM_JOB_ID, SLURM_STEP_ID]}

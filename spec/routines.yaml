# Which events a routine or construct must emit, and which values their arguments may take.
# With `only: true` it emits no other event. With `may: true` it need not emit all of these, since
# runtimes split such work among functions as they like. Of flags, only the groups that are named
# are restricted. `values` are all that its code may use of their enums, outside tests.
version: 1
routines:
  omp_init_lock:
    section: 5.1 §3.9.1
    only: true
    emits:
      ompt_callback_lock_init: {kind: [ompt_mutex_lock]}
  omp_init_nest_lock:
    section: 5.1 §3.9.1
    only: true
    emits:
      ompt_callback_lock_init: {kind: [ompt_mutex_nest_lock]}
  omp_init_lock_with_hint:
    section: 5.1 §3.9.2
    only: true
    emits:
      ompt_callback_lock_init: {kind: [ompt_mutex_lock]}
  omp_init_nest_lock_with_hint:
    section: 5.1 §3.9.2
    only: true
    emits:
      ompt_callback_lock_init: {kind: [ompt_mutex_nest_lock]}
  omp_destroy_lock:
    section: 5.1 §3.9.3
    only: true
    emits:
      ompt_callback_lock_destroy: {kind: [ompt_mutex_lock]}
  omp_destroy_nest_lock:
    section: 5.1 §3.9.3
    only: true
    emits:
      ompt_callback_lock_destroy: {kind: [ompt_mutex_nest_lock]}
  omp_set_lock:
    section: 5.1 §3.9.4
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_lock]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_lock]}
  omp_set_nest_lock:
    section: 5.1 §3.9.4
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_nest_lock]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_nest_lock]}
      ompt_callback_nest_lock: {endpoint: [ompt_scope_begin]}
  omp_unset_lock:
    section: 5.1 §3.9.5
    only: true
    emits:
      ompt_callback_mutex_released: {kind: [ompt_mutex_lock]}
  omp_unset_nest_lock:
    section: 5.1 §3.9.5
    only: true
    emits:
      ompt_callback_mutex_released: {kind: [ompt_mutex_nest_lock]}
      ompt_callback_nest_lock: {endpoint: [ompt_scope_end]}
  omp_test_lock:
    section: 5.1 §3.9.6
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_test_lock]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_test_lock]}
  omp_test_nest_lock:
    section: 5.1 §3.9.6
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_test_nest_lock]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_test_nest_lock]}
      ompt_callback_nest_lock: {endpoint: [ompt_scope_begin]}
  omp_control_tool:
    section: 5.1 §3.14
    emits:
      ompt_callback_control_tool: {}
  entering critical:
    section: 5.1 §2.19.1
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_critical]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_critical]}
  leaving critical:
    section: 5.1 §2.19.1
    only: true
    emits:
      ompt_callback_mutex_released: {kind: [ompt_mutex_critical]}
  entering atomic:
    section: 5.1 §2.19.7
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_atomic]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_atomic]}
  leaving atomic:
    section: 5.1 §2.19.7
    only: true
    emits:
      ompt_callback_mutex_released: {kind: [ompt_mutex_atomic]}
  entering ordered:
    section: 5.1 §2.19.9
    only: true
    emits:
      ompt_callback_mutex_acquire: {kind: [ompt_mutex_ordered]}
      ompt_callback_mutex_acquired: {kind: [ompt_mutex_ordered]}
  leaving ordered:
    section: 5.1 §2.19.9
    only: true
    emits:
      ompt_callback_mutex_released: {kind: [ompt_mutex_ordered]}
  ordered with depend:
    section: 5.1 §2.19.9
    emits:
      ompt_callback_dependences: {}
  ordered with a sink:
    section: 5.1 §2.19.9
    values: [ompt_dependence_type_sink]
    emits:
      ompt_callback_dependences: {}
  ordered with a source:
    section: 5.1 §2.19.9
    values: [ompt_dependence_type_source]
    emits:
      ompt_callback_dependences: {}
  entering masked:
    section: 5.1 §2.8
    emits:
      ompt_callback_masked: {endpoint: [ompt_scope_begin]}
  leaving masked:
    section: 5.1 §2.8
    emits:
      ompt_callback_masked: {endpoint: [ompt_scope_end]}
  entering single:
    section: 5.1 §2.10.2
    emits:
      ompt_callback_work: {work_type: [ompt_work_single_executor, ompt_work_single_other]}
  leaving single:
    section: 5.1 §2.10.2
    emits:
      ompt_callback_work: {work_type: [ompt_work_single_executor], endpoint: [ompt_scope_end]}
  entering sections:
    section: 5.1 §2.10.1
    emits:
      ompt_callback_work: {work_type: [ompt_work_sections], endpoint: [ompt_scope_begin]}
  starting a section:
    section: 5.1 §2.10.1
    emits:
      ompt_callback_dispatch: {kind: [ompt_dispatch_section]}
  leaving sections:
    section: 5.1 §2.10.1
    emits:
      ompt_callback_work: {work_type: [ompt_work_sections], endpoint: [ompt_scope_end]}
  entering scope:
    section: 5.1 §2.9
    emits:
      ompt_callback_work: {work_type: [ompt_work_scope], endpoint: [ompt_scope_begin]}
  leaving scope:
    section: 5.1 §2.9
    emits:
      ompt_callback_work: {work_type: [ompt_work_scope], endpoint: [ompt_scope_end]}
  taskloop:
    section: 5.1 §2.12.2
    emits:
      ompt_callback_work: {work_type: [ompt_work_taskloop]}
  taskwait:
    section: 5.1 §2.19.5
    emits:
      ompt_callback_sync_region: {kind: [ompt_sync_region_taskwait]}
      ompt_callback_sync_region_wait: {kind: [ompt_sync_region_taskwait]}
  entering taskgroup:
    section: 5.1 §2.19.6
    emits:
      ompt_callback_sync_region: {kind: [ompt_sync_region_taskgroup], endpoint: [ompt_scope_begin]}
  leaving taskgroup:
    section: 5.1 §2.19.6
    emits:
      ompt_callback_sync_region: {kind: [ompt_sync_region_taskgroup], endpoint: [ompt_scope_end]}
      ompt_callback_sync_region_wait: {kind: [ompt_sync_region_taskgroup]}
  flush:
    section: 5.1 §2.19.8
    emits:
      ompt_callback_flush: {}
  cancel:
    section: 5.1 §2.20.1
    emits:
      ompt_callback_cancel: {flags: [ompt_cancel_activated]}
  cancellation point:
    section: 5.1 §2.20.2
    emits:
      ompt_callback_cancel: {flags: [ompt_cancel_detected]}
  error:
    section: 5.1 §2.5.4
    emits:
      ompt_callback_error: {}
  starting a worker thread:
    section: 6.0 §34.1.3
    may: true
    emits:
      ompt_callback_thread_begin: {thread_type: [ompt_thread_worker]}
  starting an initial thread:
    section: 6.0 §14.13
    may: true
    emits:
      ompt_callback_thread_begin: {thread_type: [ompt_thread_initial]}
      ompt_callback_implicit_task:
        {endpoint: [ompt_scope_begin], flags: [ompt_task_initial], actual_parallelism: ["1"], index: ["1"]}
  ending an initial thread:
    section: 6.0 §14.13
    may: true
    emits:
      ompt_callback_implicit_task: {endpoint: [ompt_scope_end], flags: [ompt_task_initial]}
  entering parallel:
    section: 6.0 §12.1
    may: true
    values: [ompt_parallel_team]
    emits:
      ompt_callback_implicit_task: {endpoint: [ompt_scope_begin], flags: [ompt_task_implicit]}
  leaving parallel:
    section: 6.0 §12.1
    may: true
    emits:
      ompt_callback_implicit_task: {endpoint: [ompt_scope_end], flags: [ompt_task_implicit]}
      ompt_callback_parallel_end: {flags: [ompt_parallel_team]}
  entering teams:
    section: 6.0 §12.2
    may: true
    values: [ompt_parallel_league]
    emits:
      ompt_callback_implicit_task: {endpoint: [ompt_scope_begin], flags: [ompt_task_initial]}
  entering the barrier that ends a region:
    section: 6.0 §17.3.2
    may: true
    values:
      [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_teams,
       ompt_sync_region_barrier_implicit, ompt_sync_region_barrier]
    emits:
      ompt_callback_sync_region: {endpoint: [ompt_scope_begin]}
      ompt_callback_sync_region_wait: {endpoint: [ompt_scope_begin]}
  leaving the barrier that ends a region:
    section: 6.0 §17.3.2
    may: true
    values:
      [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_teams,
       ompt_sync_region_barrier_implicit, ompt_sync_region_barrier]
    emits:
      ompt_callback_sync_region: {endpoint: [ompt_scope_end]}
      ompt_callback_sync_region_wait: {endpoint: [ompt_scope_end]}
      ompt_callback_implicit_task: {endpoint: [ompt_scope_end]}
  entering a loop or sections:
    section: 6.0 §34.4.1
    may: true
    values:
      [ompt_work_loop, ompt_work_loop_static, ompt_work_loop_dynamic, ompt_work_loop_guided,
       ompt_work_loop_other, ompt_work_sections, ompt_work_distribute, ompt_work_workshare,
       ompt_work_workdistribute]
    emits:
      ompt_callback_work: {endpoint: [ompt_scope_begin]}
  continuing a loop or sections:
    section: 6.0 §34.4.1
    may: true
    emits:
      ompt_callback_dispatch:
        kind: [ompt_dispatch_ws_loop_chunk, ompt_dispatch_distribute_chunk, ompt_dispatch_section, ompt_dispatch_iteration]
      ompt_callback_work: {endpoint: [ompt_scope_end]}
  leaving a loop or sections:
    section: 6.0 §34.4.1
    may: true
    values:
      [ompt_work_loop, ompt_work_loop_static, ompt_work_loop_dynamic, ompt_work_loop_guided,
       ompt_work_loop_other, ompt_work_sections, ompt_work_distribute, ompt_work_workshare,
       ompt_work_workdistribute]
    emits:
      ompt_callback_work: {endpoint: [ompt_scope_end]}
  task:
    section: 6.0 §34.5.1
    emits:
      ompt_callback_task_create: {has_dependences: ["0"]}
  task with depend:
    section: 6.0 §34.5.1
    emits:
      ompt_callback_task_create: {has_dependences: ["1"]}
      ompt_callback_dependences: {}
  taskwait with depend:
    section: 6.0 §17.5
    emits:
      ompt_callback_task_create: {flags: [ompt_task_taskwait], has_dependences: ["1"]}
      ompt_callback_dependences: {}
  ending a taskwait with depend:
    section: 6.0 §17.5
    may: true
    emits:
      ompt_callback_task_schedule: {prior_task_status: [ompt_taskwait_complete, ompt_task_complete]}
  running a task:
    section: 6.0 §18.2
    may: true
    emits:
      ompt_callback_cancel: {flags: [ompt_cancel_discarded_task]}
      ompt_callback_dispatch: {kind: [ompt_dispatch_taskloop_chunk, ompt_dispatch_iteration]}
  switching to a task:
    section: 6.0 §33.38
    may: true
    values: [ompt_task_switch, ompt_task_yield]
    emits: {}
  passing a barrier:
    section: 6.0 §33.31
    may: true
    values: [ompt_state_work_parallel, ompt_state_work_serial, ompt_state_work_reduction, ompt_state_overhead]
    emits: {}
  omp_fulfill_event:
    section: 6.0 §23.2.1
    may: true
    values: [ompt_task_early_fulfill, ompt_task_late_fulfill]
    emits: {}
  waiting for a mutex:
    section: 6.0 §33.31
    values:
      [ompt_state_wait_mutex, ompt_state_wait_lock, ompt_state_wait_critical, ompt_state_wait_atomic,
       ompt_state_wait_ordered]
    emits: {}
  entering target:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target, ompt_target_nowait], endpoint: [ompt_scope_begin]}
      ompt_callback_target: {kind: [ompt_target, ompt_target_nowait], endpoint: [ompt_scope_begin]}
  leaving target:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target, ompt_target_nowait], endpoint: [ompt_scope_end]}
      ompt_callback_target: {kind: [ompt_target, ompt_target_nowait], endpoint: [ompt_scope_end]}
  entering target enter data:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target_enter_data, ompt_target_enter_data_nowait], endpoint: [ompt_scope_begin]}
      ompt_callback_target: {kind: [ompt_target_enter_data, ompt_target_enter_data_nowait], endpoint: [ompt_scope_begin]}
  leaving target enter data:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target_enter_data, ompt_target_enter_data_nowait], endpoint: [ompt_scope_end]}
      ompt_callback_target: {kind: [ompt_target_enter_data, ompt_target_enter_data_nowait], endpoint: [ompt_scope_end]}
  entering target exit data:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target_exit_data, ompt_target_exit_data_nowait], endpoint: [ompt_scope_begin]}
      ompt_callback_target: {kind: [ompt_target_exit_data, ompt_target_exit_data_nowait], endpoint: [ompt_scope_begin]}
  leaving target exit data:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target_exit_data, ompt_target_exit_data_nowait], endpoint: [ompt_scope_end]}
      ompt_callback_target: {kind: [ompt_target_exit_data, ompt_target_exit_data_nowait], endpoint: [ompt_scope_end]}
  entering target update:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target_update, ompt_target_update_nowait], endpoint: [ompt_scope_begin]}
      ompt_callback_target: {kind: [ompt_target_update, ompt_target_update_nowait], endpoint: [ompt_scope_begin]}
  leaving target update:
    section: 6.0 §35.8
    only: true
    emits:
      ompt_callback_target_emi: {kind: [ompt_target_update, ompt_target_update_nowait], endpoint: [ompt_scope_end]}
      ompt_callback_target: {kind: [ompt_target_update, ompt_target_update_nowait], endpoint: [ompt_scope_end]}
  beginning a device allocation:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_alloc, ompt_target_data_alloc_async], endpoint: [ompt_scope_begin]}
      ompt_callback_target_data_op: {optype: [ompt_target_data_alloc, ompt_target_data_alloc_async]}
  ending a device allocation:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_alloc, ompt_target_data_alloc_async], endpoint: [ompt_scope_end]}
  beginning a transfer to a device:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_transfer_to_device, ompt_target_data_transfer_to_device_async, ompt_target_data_transfer, ompt_target_data_transfer_async], endpoint: [ompt_scope_begin]}
      ompt_callback_target_data_op: {optype: [ompt_target_data_transfer_to_device, ompt_target_data_transfer_to_device_async, ompt_target_data_transfer, ompt_target_data_transfer_async]}
  ending a transfer to a device:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_transfer_to_device, ompt_target_data_transfer_to_device_async, ompt_target_data_transfer, ompt_target_data_transfer_async], endpoint: [ompt_scope_end]}
  beginning a transfer from a device:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_transfer_from_device, ompt_target_data_transfer_from_device_async, ompt_target_data_transfer, ompt_target_data_transfer_async], endpoint: [ompt_scope_begin]}
      ompt_callback_target_data_op: {optype: [ompt_target_data_transfer_from_device, ompt_target_data_transfer_from_device_async, ompt_target_data_transfer, ompt_target_data_transfer_async]}
  ending a transfer from a device:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_transfer_from_device, ompt_target_data_transfer_from_device_async, ompt_target_data_transfer, ompt_target_data_transfer_async], endpoint: [ompt_scope_end]}
  beginning a device deletion:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_delete, ompt_target_data_delete_async], endpoint: [ompt_scope_begin]}
      ompt_callback_target_data_op: {optype: [ompt_target_data_delete, ompt_target_data_delete_async]}
  ending a device deletion:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_delete, ompt_target_data_delete_async], endpoint: [ompt_scope_end]}
  beginning a pointer association:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_associate], endpoint: [ompt_scope_begin]}
      ompt_callback_target_data_op: {optype: [ompt_target_data_associate]}
  ending a pointer association:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_associate], endpoint: [ompt_scope_end]}
  beginning a pointer disassociation:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_disassociate], endpoint: [ompt_scope_begin]}
      ompt_callback_target_data_op: {optype: [ompt_target_data_disassociate]}
  ending a pointer disassociation:
    section: 6.0 §35.7
    only: true
    emits:
      ompt_callback_target_data_op_emi: {optype: [ompt_target_data_disassociate], endpoint: [ompt_scope_end]}
  beginning a kernel submission:
    section: 6.0 §35.10
    only: true
    emits:
      ompt_callback_target_submit_emi: {endpoint: [ompt_scope_begin]}
      ompt_callback_target_submit: {}
  ending a kernel submission:
    section: 6.0 §35.10
    only: true
    emits:
      ompt_callback_target_submit_emi: {endpoint: [ompt_scope_end]}

# The values an event's arguments may take wherever it is emitted.
events:
  ompt_callback_reduction:
    section: 5.2 §5.5.5
    arguments: {kind: [ompt_sync_region_reduction]}
  ompt_callback_implicit_task:
    section: 6.0 §34.5.3
    arguments: {flags: [ompt_task_implicit, ompt_task_initial]}
  ompt_callback_task_create:
    section: 6.0 §34.5.1
    arguments: {flags: [ompt_task_explicit, ompt_task_target, ompt_task_taskwait, ompt_task_initial]}

# What a union argument holds, by the value of another argument.
payloads:
  ompt_callback_dispatch:
    section: 5.2 §19.5.2.6
    selector: kind
    argument: instance
    holds:
      ompt_dispatch_iteration: {member: value}
      ompt_dispatch_section: {member: ptr, points_to: code}
      ompt_dispatch_ws_loop_chunk: {member: ptr, points_to: ompt_dispatch_chunk_t}
      ompt_dispatch_taskloop_chunk: {member: ptr, points_to: ompt_dispatch_chunk_t}
      ompt_dispatch_distribute_chunk: {member: ptr, points_to: ompt_dispatch_chunk_t}

# Every OMPT enumeration but ompt_callbacks_t, whose values are the events of callbacks.yaml.
# A runtime sends a value that `refines` another where it used to send that other one.
# `section` is in the edition that introduced the name. `since` is 5.0 when absent.
version: 1
enums:
  ompt_record_t:
    section: 5.0 §4.4.3.1
    values:
      ompt_record_ompt: 1
      ompt_record_native: 2
      ompt_record_invalid: 3
  ompt_record_native_t:
    section: 5.0 §4.4.3.2
    values:
      ompt_record_native_info: 1
      ompt_record_native_event: 2
  ompt_set_result_t:
    section: 5.0 §4.4.4.2
    values:
      ompt_set_error: 0
      ompt_set_never: 1
      ompt_set_impossible: 2
      ompt_set_sometimes: 3
      ompt_set_sometimes_paired: 4
      ompt_set_always: 5
  ompt_thread_t:
    section: 5.0 §4.4.4.10
    values:
      ompt_thread_initial: 1
      ompt_thread_worker: 2
      ompt_thread_other: 3
      ompt_thread_unknown: 4
  ompt_scope_endpoint_t:
    section: 5.0 §4.4.4.11
    values:
      ompt_scope_begin: 1
      ompt_scope_end: 2
      ompt_scope_beginend: {value: 3, since: "5.1", refines: ompt_scope_begin, only_for: ompt_callback_target_data_op_emi}
  ompt_dispatch_t:
    section: 5.0 §4.4.4.12
    values:
      ompt_dispatch_iteration: 1
      ompt_dispatch_section: 2
      ompt_dispatch_ws_loop_chunk: {value: 3, since: "5.2", refines: ompt_dispatch_iteration}
      ompt_dispatch_taskloop_chunk: {value: 4, since: "5.2", refines: ompt_dispatch_iteration}
      ompt_dispatch_distribute_chunk: {value: 5, since: "5.2", refines: ompt_dispatch_iteration}
  ompt_sync_region_t:
    section: 5.0 §4.4.4.13
    values:
      ompt_sync_region_barrier: {value: 1, deprecated: "5.1", removed: "6.0"}
      ompt_sync_region_barrier_implicit: {value: 2, deprecated: "5.1", removed: "6.0"}
      ompt_sync_region_barrier_explicit: 3
      ompt_sync_region_barrier_implementation: 4
      ompt_sync_region_taskwait: 5
      ompt_sync_region_taskgroup: 6
      ompt_sync_region_reduction: 7
      ompt_sync_region_barrier_implicit_workshare: {value: 8, since: "5.1", refines: ompt_sync_region_barrier_implicit}
      ompt_sync_region_barrier_implicit_parallel: {value: 9, since: "5.1", refines: ompt_sync_region_barrier_implicit}
      ompt_sync_region_barrier_teams: {value: 10, since: "5.1", refines: ompt_sync_region_barrier_implicit}
  ompt_target_data_op_t:
    section: 5.0 §4.4.4.14
    values:
      ompt_target_data_alloc: 1
      ompt_target_data_transfer_to_device: {value: 2, deprecated: "6.0", use: ompt_target_data_transfer}
      ompt_target_data_transfer_from_device: {value: 3, deprecated: "6.0", use: ompt_target_data_transfer}
      ompt_target_data_delete: 4
      ompt_target_data_associate: 5
      ompt_target_data_disassociate: 6
      ompt_target_data_transfer: {value: 7, since: "6.0"}
      ompt_target_data_memset: {value: 8, since: "6.0"}
      ompt_target_data_transfer_rect: {value: 9, since: "6.0"}
      ompt_target_data_alloc_async: {value: 17, since: "5.1", refines: ompt_target_data_alloc}
      ompt_target_data_transfer_to_device_async: {value: 18, since: "5.1", deprecated: "6.0", use: ompt_target_data_transfer_async, refines: ompt_target_data_transfer_to_device}
      ompt_target_data_transfer_from_device_async: {value: 19, since: "5.1", deprecated: "6.0", use: ompt_target_data_transfer_async, refines: ompt_target_data_transfer_from_device}
      ompt_target_data_delete_async: {value: 20, since: "5.1", refines: ompt_target_data_delete}
      ompt_target_data_transfer_async: {value: 23, since: "6.0"}
      ompt_target_data_memset_async: {value: 24, since: "6.0"}
      ompt_target_data_transfer_rect_async: {value: 25, since: "6.0"}
  ompt_work_t:
    section: 5.0 §4.4.4.15
    values:
      ompt_work_loop: 1
      ompt_work_sections: 2
      ompt_work_single_executor: 3
      ompt_work_single_other: 4
      ompt_work_workshare: 5
      ompt_work_distribute: 6
      ompt_work_taskloop: 7
      ompt_work_scope: {value: 8, since: "5.1"}
      ompt_work_workdistribute: {value: 9, since: "6.0"}
      ompt_work_loop_static: {value: 10, since: "5.2", refines: ompt_work_loop}
      ompt_work_loop_dynamic: {value: 11, since: "5.2", refines: ompt_work_loop}
      ompt_work_loop_guided: {value: 12, since: "5.2", refines: ompt_work_loop}
      ompt_work_loop_other: {value: 13, since: "5.2", refines: ompt_work_loop}
  ompt_mutex_t:
    section: 5.0 §4.4.4.16
    values:
      ompt_mutex_lock: 1
      ompt_mutex_test_lock: {value: 2, refines: ompt_mutex_lock}
      ompt_mutex_nest_lock: 3
      ompt_mutex_test_nest_lock: {value: 4, refines: ompt_mutex_nest_lock}
      ompt_mutex_critical: 5
      ompt_mutex_atomic: 6
      ompt_mutex_ordered: 7
  ompt_native_mon_flag_t:
    section: 5.0 §4.4.4.17
    flags: true
    values:
      ompt_native_data_motion_explicit: 0x01
      ompt_native_data_motion_implicit: 0x02
      ompt_native_kernel_invocation: 0x04
      ompt_native_kernel_execution: 0x08
      ompt_native_driver: 0x10
      ompt_native_runtime: 0x20
      ompt_native_overhead: 0x40
      ompt_native_idleness: 0x80
  ompt_task_flag_t:
    section: 5.0 §4.4.4.18
    flags: true
    values:
      ompt_task_initial: 0x01
      ompt_task_implicit: 0x02
      ompt_task_explicit: 0x04
      ompt_task_target: 0x08
      ompt_task_taskwait: {value: 0x10, since: "5.1"}
      ompt_task_importing: {value: 0x2000000, since: "6.0"}
      ompt_task_exporting: {value: 0x4000000, since: "6.0"}
      ompt_task_undeferred: 0x8000000
      ompt_task_untied: 0x10000000
      ompt_task_final: 0x20000000
      ompt_task_mergeable: 0x40000000
      ompt_task_merged: 0x80000000
  ompt_task_status_t:
    section: 5.0 §4.4.4.19
    values:
      ompt_task_complete: 1
      ompt_task_yield: 2
      ompt_task_cancel: 3
      ompt_task_detach: 4
      ompt_task_early_fulfill: 5
      ompt_task_late_fulfill: 6
      ompt_task_switch: 7
      ompt_taskwait_complete: {value: 8, since: "5.1"}
  ompt_target_t:
    section: 5.0 §4.4.4.20
    values:
      ompt_target: 1
      ompt_target_enter_data: 2
      ompt_target_exit_data: 3
      ompt_target_update: 4
      ompt_target_nowait: {value: 9, since: "5.1", refines: ompt_target}
      ompt_target_enter_data_nowait: {value: 10, since: "5.1", refines: ompt_target_enter_data}
      ompt_target_exit_data_nowait: {value: 11, since: "5.1", refines: ompt_target_exit_data}
      ompt_target_update_nowait: {value: 12, since: "5.1", refines: ompt_target_update}
  ompt_parallel_flag_t:
    section: 5.0 §4.4.4.21
    flags: true
    values:
      ompt_parallel_invoker_program: 0x01
      ompt_parallel_invoker_runtime: 0x02
      ompt_parallel_league: 0x40000000
      ompt_parallel_team: 0x80000000
  ompt_target_map_flag_t:
    section: 5.0 §4.4.4.22
    flags: true
    values:
      ompt_target_map_flag_to: 0x01
      ompt_target_map_flag_from: 0x02
      ompt_target_map_flag_alloc: 0x04
      ompt_target_map_flag_release: 0x08
      ompt_target_map_flag_delete: 0x10
      ompt_target_map_flag_implicit: 0x20
      ompt_target_map_flag_always: {value: 0x40, since: "5.2"}
      ompt_target_map_flag_present: {value: 0x80, since: "5.2"}
      ompt_target_map_flag_close: {value: 0x100, since: "5.2"}
      ompt_target_map_flag_shared: {value: 0x200, since: "5.2"}
  ompt_dependence_type_t:
    section: 5.0 §4.4.4.23
    values:
      ompt_dependence_type_in: 1
      ompt_dependence_type_out: 2
      ompt_dependence_type_inout: 3
      ompt_dependence_type_mutexinoutset: 4
      ompt_dependence_type_source: 5
      ompt_dependence_type_sink: 6
      ompt_dependence_type_inoutset: {value: 7, since: "5.1"}
      ompt_dependence_type_out_all_memory: {value: 34, since: "6.0"}
      ompt_dependence_type_inout_all_memory: {value: 35, since: "6.0"}
  ompt_cancel_flag_t:
    section: 5.0 §4.4.4.24
    flags: true
    values:
      ompt_cancel_parallel: 0x01
      ompt_cancel_sections: 0x02
      ompt_cancel_loop: 0x04
      ompt_cancel_taskgroup: 0x08
      ompt_cancel_activated: 0x10
      ompt_cancel_detected: 0x20
      ompt_cancel_discarded_task: 0x40
  ompt_frame_flag_t:
    section: 5.0 §4.4.4.28
    flags: true
    values:
      ompt_frame_runtime: 0x00
      ompt_frame_application: 0x01
      ompt_frame_cfa: 0x10
      ompt_frame_framepointer: 0x20
      ompt_frame_stackaddress: 0x30
  ompt_state_t:
    section: 5.0 §4.4.4.26
    values:
      ompt_state_work_serial: 0x00
      ompt_state_work_parallel: 0x01
      ompt_state_work_reduction: 0x02
      ompt_state_work_free_agent: {value: 0x03, since: "6.0"}
      ompt_state_work_induction: {value: 0x04, since: "6.0"}
      ompt_state_wait_barrier: {value: 0x10, deprecated: "5.1", removed: "6.0"}
      ompt_state_wait_barrier_implicit_parallel: 0x11
      ompt_state_wait_barrier_implicit_workshare: 0x12
      ompt_state_wait_barrier_implicit: {value: 0x13, deprecated: "5.1", removed: "6.0"}
      ompt_state_wait_barrier_explicit: 0x14
      ompt_state_wait_barrier_implementation: {value: 0x15, since: "5.1"}
      ompt_state_wait_barrier_teams: {value: 0x16, since: "5.1"}
      ompt_state_wait_taskwait: 0x20
      ompt_state_wait_taskgroup: 0x21
      ompt_state_wait_mutex: 0x40
      ompt_state_wait_lock: 0x41
      ompt_state_wait_critical: 0x42
      ompt_state_wait_atomic: 0x43
      ompt_state_wait_ordered: 0x44
      ompt_state_wait_target: 0x80
      ompt_state_wait_target_map: 0x81
      ompt_state_wait_target_update: 0x82
      ompt_state_idle: 0x100
      ompt_state_overhead: 0x101
      ompt_state_undefined: 0x102
  ompt_severity_t:
    section: 5.1 §4.4.4.24
    since: "5.1"
    values:
      ompt_warning: 1
      ompt_fatal: 2

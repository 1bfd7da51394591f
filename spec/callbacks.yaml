# Events, and the signatures of the functions that a tool provides.
# `nullable` marks a pointer that may be NULL, always or as `null_when` says.
# `holds` names the enum whose bits an int carries.
# `section` is in the edition that introduced the name. `since` is 5.0 when absent.
version: 1
event_enum: {name: ompt_callbacks_t, section: 5.0 §4.4.2}
events:
  ompt_callback_thread_begin: {id: 1, signature: ompt_callback_thread_begin_t}
  ompt_callback_thread_end: {id: 2, signature: ompt_callback_thread_end_t}
  ompt_callback_parallel_begin: {id: 3, signature: ompt_callback_parallel_begin_t}
  ompt_callback_parallel_end: {id: 4, signature: ompt_callback_parallel_end_t}
  ompt_callback_task_create: {id: 5, signature: ompt_callback_task_create_t}
  ompt_callback_task_schedule: {id: 6, signature: ompt_callback_task_schedule_t}
  ompt_callback_implicit_task: {id: 7, signature: ompt_callback_implicit_task_t}
  ompt_callback_target: {id: 8, signature: ompt_callback_target_t, deprecated: "6.0", use: ompt_callback_target_emi}
  ompt_callback_target_data_op: {id: 9, signature: ompt_callback_target_data_op_t, deprecated: "6.0", use: ompt_callback_target_data_op_emi}
  ompt_callback_target_submit: {id: 10, signature: ompt_callback_target_submit_t, deprecated: "6.0", use: ompt_callback_target_submit_emi}
  ompt_callback_control_tool: {id: 11, signature: ompt_callback_control_tool_t}
  ompt_callback_device_initialize: {id: 12, signature: ompt_callback_device_initialize_t}
  ompt_callback_device_finalize: {id: 13, signature: ompt_callback_device_finalize_t}
  ompt_callback_device_load: {id: 14, signature: ompt_callback_device_load_t}
  ompt_callback_device_unload: {id: 15, signature: ompt_callback_device_unload_t}
  ompt_callback_sync_region_wait: {id: 16, signature: ompt_callback_sync_region_t}
  ompt_callback_mutex_released: {id: 17, signature: ompt_callback_mutex_t}
  ompt_callback_dependences: {id: 18, signature: ompt_callback_dependences_t}
  ompt_callback_task_dependence: {id: 19, signature: ompt_callback_task_dependence_t}
  ompt_callback_work: {id: 20, signature: ompt_callback_work_t}
  ompt_callback_master: {id: 21, signature: ompt_callback_master_t, deprecated: "5.1", removed: "6.0", use: ompt_callback_masked}
  ompt_callback_masked: {id: 21, signature: ompt_callback_masked_t, since: "5.1"}
  ompt_callback_target_map: {id: 22, signature: ompt_callback_target_map_t, deprecated: "6.0", use: ompt_callback_target_map_emi}
  ompt_callback_sync_region: {id: 23, signature: ompt_callback_sync_region_t}
  ompt_callback_lock_init: {id: 24, signature: ompt_callback_mutex_acquire_t}
  ompt_callback_lock_destroy: {id: 25, signature: ompt_callback_mutex_t}
  ompt_callback_mutex_acquire: {id: 26, signature: ompt_callback_mutex_acquire_t}
  ompt_callback_mutex_acquired: {id: 27, signature: ompt_callback_mutex_t}
  ompt_callback_nest_lock: {id: 28, signature: ompt_callback_nest_lock_t}
  ompt_callback_flush: {id: 29, signature: ompt_callback_flush_t}
  ompt_callback_cancel: {id: 30, signature: ompt_callback_cancel_t}
  ompt_callback_reduction: {id: 31, signature: ompt_callback_sync_region_t}
  ompt_callback_dispatch: {id: 32, signature: ompt_callback_dispatch_t}
  ompt_callback_target_emi: {id: 33, signature: ompt_callback_target_emi_t, since: "5.1", excludes: ompt_callback_target}
  ompt_callback_target_data_op_emi: {id: 34, signature: ompt_callback_target_data_op_emi_t, since: "5.1", excludes: ompt_callback_target_data_op}
  ompt_callback_target_submit_emi: {id: 35, signature: ompt_callback_target_submit_emi_t, since: "5.1", excludes: ompt_callback_target_submit}
  ompt_callback_target_map_emi: {id: 36, signature: ompt_callback_target_map_emi_t, since: "5.1", excludes: ompt_callback_target_map}
  ompt_callback_error: {id: 37, signature: ompt_callback_error_t, since: "5.1"}
functions:
  ompt_start_tool:
    section: 5.0 §4.2.1
    returns: ompt_start_tool_result_t *
    params:
      - {name: omp_version, type: unsigned int}
      - {name: runtime_version, type: const char *}
signatures:
  ompt_interface_fn_t:
    section: 5.0 §4.6.3
    returns: void
    params: []
  ompt_function_lookup_t:
    section: 5.0 §4.6.3
    returns: ompt_interface_fn_t
    params:
      - {name: interface_function_name, type: const char *}
  ompt_callback_t:
    section: 5.0 §4.4.4.1
    returns: void
    params: []
  ompt_callback_buffer_request_t:
    section: 5.0 §4.5.2.23
    returns: void
    params:
      - {name: device_num, type: int}
      - {name: buffer, type: ompt_buffer_t **}
      - {name: bytes, type: size_t *}
  ompt_callback_buffer_complete_t:
    section: 5.0 §4.5.2.24
    returns: void
    params:
      - {name: device_num, type: int}
      - {name: buffer, type: ompt_buffer_t *}
      - {name: bytes, type: size_t}
      - {name: begin, type: ompt_buffer_cursor_t}
      - {name: buffer_owned, type: int}
  ompt_finalize_t:
    section: 5.0 §4.5.1.2
    returns: void
    params:
      - {name: tool_data, type: ompt_data_t *}
  ompt_initialize_t:
    section: 5.0 §4.5.1.1
    returns: int
    params:
      - {name: lookup, type: ompt_function_lookup_t}
      - {name: initial_device_num, type: int}
      - {name: tool_data, type: ompt_data_t *}
  ompt_callback_thread_begin_t:
    section: 5.0 §4.5.2.1
    returns: void
    params:
      - {name: thread_type, type: ompt_thread_t}
      - {name: thread_data, type: ompt_data_t *}
  ompt_callback_thread_end_t:
    section: 5.0 §4.5.2.2
    returns: void
    params:
      - {name: thread_data, type: ompt_data_t *}
  ompt_callback_parallel_begin_t:
    section: 5.0 §4.5.2.3
    returns: void
    params:
      - {name: encountering_task_data, type: ompt_data_t *}
      - {name: encountering_task_frame, type: const ompt_frame_t *}
      - {name: parallel_data, type: ompt_data_t *}
      - {name: requested_parallelism, type: unsigned int}
      - {name: flags, type: int, holds: ompt_parallel_flag_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_parallel_end_t:
    section: 5.0 §4.5.2.4
    returns: void
    params:
      - {name: parallel_data, type: ompt_data_t *}
      - {name: encountering_task_data, type: ompt_data_t *}
      - {name: flags, type: int, holds: ompt_parallel_flag_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_work_t:
    section: 5.0 §4.5.2.5
    returns: void
    params:
      - {name: work_type, type: ompt_work_t}
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: parallel_data, type: ompt_data_t *}
      - {name: task_data, type: ompt_data_t *}
      - {name: count, type: uint64_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_dispatch_t:
    section: 5.0 §4.5.2.6
    returns: void
    params:
      - {name: parallel_data, type: ompt_data_t *}
      - {name: task_data, type: ompt_data_t *}
      - {name: kind, type: ompt_dispatch_t}
      - {name: instance, type: ompt_data_t}
  ompt_callback_task_create_t:
    section: 5.0 §4.5.2.7
    returns: void
    params:
      - {name: encountering_task_data, type: ompt_data_t *}
      - {name: encountering_task_frame, type: const ompt_frame_t *}
      - {name: new_task_data, type: ompt_data_t *}
      - {name: flags, type: int, holds: ompt_task_flag_t}
      - {name: has_dependences, type: int}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_dependences_t:
    section: 5.0 §4.5.2.8
    returns: void
    params:
      - {name: task_data, type: ompt_data_t *}
      - {name: deps, type: const ompt_dependence_t *}
      - {name: ndeps, type: int}
  ompt_callback_task_dependence_t:
    section: 5.0 §4.5.2.9
    returns: void
    params:
      - {name: src_task_data, type: ompt_data_t *}
      - {name: sink_task_data, type: ompt_data_t *}
  ompt_callback_task_schedule_t:
    section: 5.0 §4.5.2.10
    returns: void
    params:
      - {name: prior_task_data, type: ompt_data_t *}
      - {name: prior_task_status, type: ompt_task_status_t}
      - name: next_task_data
        type: ompt_data_t *
        nullable: true
        null_when:
          prior_task_status: [ompt_task_early_fulfill, ompt_task_late_fulfill, ompt_taskwait_complete]
  ompt_callback_implicit_task_t:
    section: 5.0 §4.5.2.11
    returns: void
    params:
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - name: parallel_data
        type: ompt_data_t *
        nullable: true
        null_when:
          endpoint: [ompt_scope_end]
      - {name: task_data, type: ompt_data_t *}
      - {name: actual_parallelism, type: unsigned int}
      - {name: index, type: unsigned int}
      - {name: flags, type: int, holds: ompt_task_flag_t}
  ompt_callback_master_t:
    section: 5.0 §4.5.2.12
    deprecated: "5.1"
    removed: "6.0"
    use: ompt_callback_masked_t
    returns: void
    params:
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: parallel_data, type: ompt_data_t *}
      - {name: task_data, type: ompt_data_t *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_sync_region_t:
    section: 5.0 §4.5.2.13
    returns: void
    params:
      - {name: kind, type: ompt_sync_region_t}
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - name: parallel_data
        type: ompt_data_t *
        nullable: true
        null_when:
          endpoint: [ompt_scope_end]
          kind: [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_implicit]
      - {name: task_data, type: ompt_data_t *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_mutex_acquire_t:
    section: 5.0 §4.5.2.14
    returns: void
    params:
      - {name: kind, type: ompt_mutex_t}
      - {name: hint, type: unsigned int}
      - {name: impl, type: unsigned int}
      - {name: wait_id, type: ompt_wait_id_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_mutex_t:
    section: 5.0 §4.5.2.15
    returns: void
    params:
      - {name: kind, type: ompt_mutex_t}
      - {name: wait_id, type: ompt_wait_id_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_nest_lock_t:
    section: 5.0 §4.5.2.16
    returns: void
    params:
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: wait_id, type: ompt_wait_id_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_flush_t:
    section: 5.0 §4.5.2.17
    returns: void
    params:
      - {name: thread_data, type: ompt_data_t *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_cancel_t:
    section: 5.0 §4.5.2.18
    returns: void
    params:
      - {name: task_data, type: ompt_data_t *}
      - {name: flags, type: int, holds: ompt_cancel_flag_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_device_initialize_t:
    section: 5.0 §4.5.2.19
    returns: void
    params:
      - {name: device_num, type: int}
      - {name: type, type: const char *}
      - {name: device, type: ompt_device_t *}
      - {name: lookup, type: ompt_function_lookup_t, nullable: true}
      - {name: documentation, type: const char *}
  ompt_callback_device_finalize_t:
    section: 5.0 §4.5.2.20
    returns: void
    params:
      - {name: device_num, type: int}
  ompt_callback_device_load_t:
    section: 5.0 §4.5.2.21
    returns: void
    params:
      - {name: device_num, type: int}
      - {name: filename, type: const char *, nullable: true}
      - {name: offset_in_file, type: int64_t}
      - {name: vma_in_file, type: void *}
      - {name: bytes, type: size_t}
      - {name: host_addr, type: void *}
      - {name: device_addr, type: void *}
      - {name: module_id, type: uint64_t}
  ompt_callback_device_unload_t:
    section: 5.0 §4.5.2.22
    returns: void
    params:
      - {name: device_num, type: int}
      - {name: module_id, type: uint64_t}
  ompt_callback_target_data_op_t:
    section: 5.0 §4.5.2.25
    deprecated: "6.0"
    use: ompt_callback_target_data_op_emi_t
    returns: void
    params:
      - {name: target_id, type: ompt_id_t}
      - {name: host_op_id, type: ompt_id_t}
      - {name: optype, type: ompt_target_data_op_t}
      - {name: src_addr, type: void *}
      - {name: src_device_num, type: int}
      - {name: dest_addr, type: void *}
      - {name: dest_device_num, type: int}
      - {name: bytes, type: size_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_t:
    section: 5.0 §4.5.2.26
    deprecated: "6.0"
    use: ompt_callback_target_emi_t
    returns: void
    params:
      - {name: kind, type: ompt_target_t}
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: device_num, type: int}
      - {name: task_data, type: ompt_data_t *}
      - {name: target_id, type: ompt_id_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_map_t:
    section: 5.0 §4.5.2.27
    deprecated: "6.0"
    use: ompt_callback_target_map_emi_t
    returns: void
    params:
      - {name: target_id, type: ompt_id_t}
      - {name: nitems, type: unsigned int}
      - {name: host_addr, type: void **}
      - {name: device_addr, type: void **}
      - {name: bytes, type: size_t *}
      - {name: mapping_flags, type: unsigned int *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_submit_t:
    section: 5.0 §4.5.2.28
    deprecated: "6.0"
    use: ompt_callback_target_submit_emi_t
    returns: void
    params:
      - {name: target_id, type: ompt_id_t}
      - {name: host_op_id, type: ompt_id_t}
      - {name: requested_num_teams, type: unsigned int}
  ompt_callback_control_tool_t:
    section: 5.0 §4.5.2.29
    returns: int
    params:
      - {name: command, type: uint64_t}
      - {name: modifier, type: uint64_t}
      - {name: arg, type: void *, nullable: true}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_masked_t:
    section: 5.1 §4.5.2.12
    since: "5.1"
    returns: void
    params:
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: parallel_data, type: ompt_data_t *}
      - {name: task_data, type: ompt_data_t *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_error_t:
    section: 5.1 §4.5.2.30
    since: "5.1"
    returns: void
    params:
      - {name: severity, type: ompt_severity_t}
      - {name: message, type: const char *}
      - {name: length, type: size_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_data_op_emi_t:
    section: 5.1 §4.5.2.25
    since: "5.1"
    returns: void
    params:
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: target_task_data, type: ompt_data_t *, nullable: true}
      - {name: target_data, type: ompt_data_t *}
      - {name: host_op_id, type: ompt_id_t *}
      - {name: optype, type: ompt_target_data_op_t}
      - {name: src_addr, type: void *}
      - {name: src_device_num, type: int}
      - {name: dest_addr, type: void *}
      - {name: dest_device_num, type: int}
      - {name: bytes, type: size_t}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_emi_t:
    section: 5.1 §4.5.2.26
    since: "5.1"
    returns: void
    params:
      - {name: kind, type: ompt_target_t}
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: device_num, type: int}
      - {name: task_data, type: ompt_data_t *}
      - {name: target_task_data, type: ompt_data_t *, nullable: true}
      - {name: target_data, type: ompt_data_t *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_map_emi_t:
    section: 5.1 §4.5.2.27
    since: "5.1"
    returns: void
    params:
      - {name: target_data, type: ompt_data_t *}
      - {name: nitems, type: unsigned int}
      - {name: host_addr, type: void **}
      - {name: device_addr, type: void **}
      - {name: bytes, type: size_t *}
      - {name: mapping_flags, type: unsigned int *}
      - {name: codeptr_ra, type: const void *, nullable: true}
  ompt_callback_target_submit_emi_t:
    section: 5.1 §4.5.2.28
    since: "5.1"
    returns: void
    params:
      - {name: endpoint, type: ompt_scope_endpoint_t}
      - {name: target_data, type: ompt_data_t *}
      - {name: host_op_id, type: ompt_id_t *}
      - {name: requested_num_teams, type: unsigned int}

# Scalar types, constants, structs and unions. Offsets and sizes are bytes on an LP64 target.
# `section` is in the edition that introduced the name. `since` is 5.0 when absent.
version: 1
scalars:
  ompt_id_t: {type: uint64_t, section: 5.0 §4.4.4.3}
  ompt_device_time_t: {type: uint64_t, section: 5.0 §4.4.4.6}
  ompt_buffer_cursor_t: {type: uint64_t, section: 5.0 §4.4.4.8}
  ompt_hwid_t: {type: uint64_t, section: 5.0 §4.4.4.25}
  ompt_wait_id_t: {type: uint64_t, section: 5.0 §4.4.4.29}
  ompt_device_t: {type: void, section: 5.0 §4.4.4.5}
  ompt_buffer_t: {type: void, section: 5.0 §4.4.4.7}
constants:
  ompt_id_none: {value: "0", section: 5.0 §4.4.4.3}
  ompt_data_none: {value: "{0}", section: 5.0 §4.4.4.4}
  ompt_time_none: {value: "0", section: 5.0 §4.4.4.6}
  ompt_hwid_none: {value: "0", section: 5.0 §4.4.4.25}
  ompt_addr_none: {value: "~0", section: 5.0 §4.5.2.21}
  ompt_mutex_impl_none: {value: "0", section: 5.0 §4.6.1.2}
  ompt_wait_id_none: {value: "0", section: 5.0 §4.4.4.29}
records:
  ompt_data_t:
    section: 5.0 §4.4.4.4
    union: true
    size: 8
    members:
      - {name: value, type: uint64_t}
      - {name: ptr, type: void *}
  ompt_frame_t:
    section: 5.0 §4.4.4.27
    size: 24
    members:
      - {name: exit_frame, type: ompt_data_t, offset: 0}
      - {name: enter_frame, type: ompt_data_t, offset: 8}
      - {name: exit_frame_flags, type: int, offset: 16}
      - {name: enter_frame_flags, type: int, offset: 20}
  ompt_start_tool_result_t:
    section: 5.0 §4.4.1
    size: 24
    members:
      - {name: initialize, type: ompt_initialize_t, offset: 0}
      - {name: finalize, type: ompt_finalize_t, offset: 8}
      - {name: tool_data, type: ompt_data_t, offset: 16}
  ompt_record_abstract_t:
    section: 5.0 §4.4.3.3
    size: 40
    members:
      - {name: rclass, type: ompt_record_native_t, offset: 0}
      - {name: type, type: const char *, offset: 8}
      - {name: start_time, type: ompt_device_time_t, offset: 16}
      - {name: end_time, type: ompt_device_time_t, offset: 24}
      - {name: hwid, type: ompt_hwid_t, offset: 32}
  ompt_dependence_t:
    section: 5.0 §4.4.4.9
    size: 16
    members:
      - {name: variable, type: ompt_data_t, offset: 0}
      - {name: dependence_type, type: ompt_dependence_type_t, offset: 8}
  ompt_record_thread_begin_t:
    section: 5.0 §4.5.2.1
    size: 4
    members:
      - {name: thread_type, type: ompt_thread_t, offset: 0}
  ompt_record_parallel_begin_t:
    section: 5.0 §4.5.2.3
    size: 32
    members:
      - {name: encountering_task_id, type: ompt_id_t, offset: 0}
      - {name: parallel_id, type: ompt_id_t, offset: 8}
      - {name: requested_parallelism, type: unsigned int, offset: 16}
      - {name: flags, type: int, offset: 20}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_parallel_end_t:
    section: 5.0 §4.5.2.4
    size: 32
    members:
      - {name: parallel_id, type: ompt_id_t, offset: 0}
      - {name: encountering_task_id, type: ompt_id_t, offset: 8}
      - {name: flags, type: int, offset: 16}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_work_t:
    section: 5.0 §4.5.2.5
    size: 40
    members:
      - {name: work_type, type: ompt_work_t, offset: 0, formerly: wstype}
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 4}
      - {name: parallel_id, type: ompt_id_t, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: count, type: uint64_t, offset: 24}
      - {name: codeptr_ra, type: const void *, offset: 32}
  ompt_record_dispatch_t:
    section: 5.0 §4.5.2.6
    size: 32
    members:
      - {name: parallel_id, type: ompt_id_t, offset: 0}
      - {name: task_id, type: ompt_id_t, offset: 8}
      - {name: kind, type: ompt_dispatch_t, offset: 16}
      - {name: instance, type: ompt_data_t, offset: 24}
  ompt_record_task_create_t:
    section: 5.0 §4.5.2.7
    size: 32
    members:
      - {name: encountering_task_id, type: ompt_id_t, offset: 0}
      - {name: new_task_id, type: ompt_id_t, offset: 8}
      - {name: flags, type: int, offset: 16}
      - {name: has_dependences, type: int, offset: 20}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_dependences_t:
    section: 5.0 §4.5.2.8
    size: 32
    members:
      - {name: task_id, type: ompt_id_t, offset: 0}
      - {name: dep, type: ompt_dependence_t, offset: 8}
      - {name: ndeps, type: int, offset: 24}
  ompt_record_task_dependence_t:
    section: 5.0 §4.5.2.9
    size: 16
    members:
      - {name: src_task_id, type: ompt_id_t, offset: 0}
      - {name: sink_task_id, type: ompt_id_t, offset: 8}
  ompt_record_task_schedule_t:
    section: 5.0 §4.5.2.10
    size: 24
    members:
      - {name: prior_task_id, type: ompt_id_t, offset: 0}
      - {name: prior_task_status, type: ompt_task_status_t, offset: 8}
      - {name: next_task_id, type: ompt_id_t, offset: 16}
  ompt_record_implicit_task_t:
    section: 5.0 §4.5.2.11
    size: 40
    members:
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 0}
      - {name: parallel_id, type: ompt_id_t, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: actual_parallelism, type: unsigned int, offset: 24}
      - {name: index, type: unsigned int, offset: 28}
      - {name: flags, type: int, offset: 32}
  ompt_record_master_t:
    section: 5.0 §4.5.2.12
    deprecated: "5.1"
    removed: "6.0"
    use: ompt_record_masked_t
    size: 32
    members:
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 0}
      - {name: parallel_id, type: ompt_id_t, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_sync_region_t:
    section: 5.0 §4.5.2.13
    size: 32
    members:
      - {name: kind, type: ompt_sync_region_t, offset: 0}
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 4}
      - {name: parallel_id, type: ompt_id_t, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_mutex_acquire_t:
    section: 5.0 §4.5.2.14
    size: 32
    members:
      - {name: kind, type: ompt_mutex_t, offset: 0}
      - {name: hint, type: unsigned int, offset: 4}
      - {name: impl, type: unsigned int, offset: 8}
      - {name: wait_id, type: ompt_wait_id_t, offset: 16}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_mutex_t:
    section: 5.0 §4.5.2.15
    size: 24
    members:
      - {name: kind, type: ompt_mutex_t, offset: 0}
      - {name: wait_id, type: ompt_wait_id_t, offset: 8}
      - {name: codeptr_ra, type: const void *, offset: 16}
  ompt_record_nest_lock_t:
    section: 5.0 §4.5.2.16
    size: 24
    members:
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 0}
      - {name: wait_id, type: ompt_wait_id_t, offset: 8}
      - {name: codeptr_ra, type: const void *, offset: 16}
  ompt_record_flush_t:
    section: 5.0 §4.5.2.17
    size: 8
    members:
      - {name: codeptr_ra, type: const void *, offset: 0}
  ompt_record_cancel_t:
    section: 5.0 §4.5.2.18
    size: 24
    members:
      - {name: task_id, type: ompt_id_t, offset: 0}
      - {name: flags, type: int, offset: 8}
      - {name: codeptr_ra, type: const void *, offset: 16}
  ompt_record_target_data_op_t:
    section: 5.0 §4.5.2.25
    deprecated: "6.0"
    use: ompt_record_target_data_op_emi_t
    size: 72
    members:
      - {name: host_op_id, type: ompt_id_t, offset: 0}
      - {name: optype, type: ompt_target_data_op_t, offset: 8}
      - {name: src_addr, type: void *, offset: 16}
      - {name: src_device_num, type: int, offset: 24}
      - {name: dest_addr, type: void *, offset: 32}
      - {name: dest_device_num, type: int, offset: 40}
      - {name: bytes, type: size_t, offset: 48}
      - {name: end_time, type: ompt_device_time_t, offset: 56}
      - {name: codeptr_ra, type: const void *, offset: 64}
  ompt_record_target_t:
    section: 5.0 §4.5.2.26
    deprecated: "6.0"
    use: ompt_record_target_emi_t
    size: 40
    members:
      - {name: kind, type: ompt_target_t, offset: 0}
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 4}
      - {name: device_num, type: int, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: target_id, type: ompt_id_t, offset: 24}
      - {name: codeptr_ra, type: const void *, offset: 32}
  ompt_record_target_map_t:
    section: 5.0 §4.5.2.27
    deprecated: "6.0"
    use: ompt_record_target_map_emi_t
    size: 56
    members:
      - {name: target_id, type: ompt_id_t, offset: 0}
      - {name: nitems, type: unsigned int, offset: 8}
      - {name: host_addr, type: void **, offset: 16}
      - {name: device_addr, type: void **, offset: 24}
      - {name: bytes, type: size_t *, offset: 32}
      - {name: mapping_flags, type: unsigned int *, offset: 40}
      - {name: codeptr_ra, type: const void *, offset: 48}
  ompt_record_target_kernel_t:
    section: 5.0 §4.5.2.28
    deprecated: "6.0"
    use: ompt_record_target_submit_emi_t
    size: 24
    members:
      - {name: host_op_id, type: ompt_id_t, offset: 0}
      - {name: requested_num_teams, type: unsigned int, offset: 8}
      - {name: granted_num_teams, type: unsigned int, offset: 12}
      - {name: end_time, type: ompt_device_time_t, offset: 16}
  ompt_record_control_tool_t:
    section: 5.0 §4.5.2.29
    size: 24
    members:
      - {name: command, type: uint64_t, offset: 0}
      - {name: modifier, type: uint64_t, offset: 8}
      - {name: codeptr_ra, type: const void *, offset: 16}
  ompt_record_masked_t:
    section: 5.1 §4.5.2.12
    since: "5.1"
    size: 32
    members:
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 0}
      - {name: parallel_id, type: ompt_id_t, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_record_error_t:
    section: 5.1 §4.5.2.30
    since: "5.1"
    size: 32
    members:
      - {name: severity, type: ompt_severity_t, offset: 0}
      - {name: message, type: const char *, offset: 8}
      - {name: length, type: size_t, offset: 16}
      - {name: codeptr_ra, type: const void *, offset: 24}
  ompt_dispatch_chunk_t:
    section: 5.2 §19.4.4.13
    since: "5.2"
    size: 16
    members:
      - {name: start, type: uint64_t, offset: 0}
      - {name: iterations, type: uint64_t, offset: 8}
  ompt_subvolume_t:
    section: 6.0 §33.32
    since: "6.0"
    size: 48
    members:
      - {name: base, type: const void *, offset: 0}
      - {name: size, type: uint64_t, offset: 8}
      - {name: num_dims, type: uint64_t, offset: 16}
      - {name: volume, type: const uint64_t *, offset: 24}
      - {name: offsets, type: const uint64_t *, offset: 32}
      - {name: dimensions, type: const uint64_t *, offset: 40}
  ompt_record_target_data_op_emi_t:
    section: 6.0 §35.7
    since: "6.0"
    size: 72
    members:
      - {name: host_op_id, type: ompt_id_t, offset: 0}
      - {name: optype, type: ompt_target_data_op_t, offset: 8}
      - {name: src_addr, type: void *, offset: 16}
      - {name: src_device_num, type: int, offset: 24}
      - {name: dest_addr, type: void *, offset: 32}
      - {name: dest_device_num, type: int, offset: 40}
      - {name: bytes, type: size_t, offset: 48}
      - {name: end_time, type: ompt_device_time_t, offset: 56}
      - {name: codeptr_ra, type: const void *, offset: 64}
  ompt_record_target_emi_t:
    section: 6.0 §35.8
    since: "6.0"
    size: 40
    members:
      - {name: kind, type: ompt_target_t, offset: 0}
      - {name: endpoint, type: ompt_scope_endpoint_t, offset: 4}
      - {name: device_num, type: int, offset: 8}
      - {name: task_id, type: ompt_id_t, offset: 16}
      - {name: target_id, type: ompt_id_t, offset: 24}
      - {name: codeptr_ra, type: const void *, offset: 32}
  ompt_record_target_map_emi_t:
    section: 6.0 §35.9
    since: "6.0"
    size: 56
    members:
      - {name: target_id, type: ompt_id_t, offset: 0}
      - {name: nitems, type: unsigned int, offset: 8}
      - {name: host_addr, type: void **, offset: 16}
      - {name: device_addr, type: void **, offset: 24}
      - {name: bytes, type: size_t *, offset: 32}
      - {name: mapping_flags, type: unsigned int *, offset: 40}
      - {name: codeptr_ra, type: const void *, offset: 48}
  ompt_record_target_submit_emi_t:
    section: 6.0 §35.10
    since: "6.0"
    size: 24
    members:
      - {name: host_op_id, type: ompt_id_t, offset: 0}
      - {name: requested_num_teams, type: unsigned int, offset: 8}
      - {name: granted_num_teams, type: unsigned int, offset: 12}
      - {name: end_time, type: ompt_device_time_t, offset: 16}
  ompt_any_record_ompt_t:
    section: 6.0 §33.2
    since: "6.0"
    union: true
    unnamed_since: "5.0"
    size: 72
    members:
      - {name: thread_begin, type: ompt_record_thread_begin_t}
      - {name: parallel_begin, type: ompt_record_parallel_begin_t}
      - {name: parallel_end, type: ompt_record_parallel_end_t}
      - {name: work, type: ompt_record_work_t}
      - {name: dispatch, type: ompt_record_dispatch_t}
      - {name: task_create, type: ompt_record_task_create_t}
      - {name: dependences, type: ompt_record_dependences_t}
      - {name: task_dependence, type: ompt_record_task_dependence_t}
      - {name: task_schedule, type: ompt_record_task_schedule_t}
      - {name: implicit_task, type: ompt_record_implicit_task_t}
      - {name: master, type: ompt_record_master_t, deprecated: "5.1", removed: "6.0"}
      - {name: masked, type: ompt_record_masked_t, since: "5.1"}
      - {name: sync_region, type: ompt_record_sync_region_t}
      - {name: mutex_acquire, type: ompt_record_mutex_acquire_t}
      - {name: mutex, type: ompt_record_mutex_t}
      - {name: nest_lock, type: ompt_record_nest_lock_t}
      - {name: flush, type: ompt_record_flush_t}
      - {name: cancel, type: ompt_record_cancel_t}
      - {name: target, type: ompt_record_target_t, deprecated: "6.0"}
      - {name: target_data_op, type: ompt_record_target_data_op_t, deprecated: "6.0"}
      - {name: target_map, type: ompt_record_target_map_t, deprecated: "6.0"}
      - {name: target_kernel, type: ompt_record_target_kernel_t, deprecated: "6.0"}
      - {name: target_emi, type: ompt_record_target_emi_t, since: "6.0"}
      - {name: target_data_op_emi, type: ompt_record_target_data_op_emi_t, since: "6.0"}
      - {name: target_map_emi, type: ompt_record_target_map_emi_t, since: "6.0"}
      - {name: target_submit_emi, type: ompt_record_target_submit_emi_t, since: "6.0"}
      - {name: control_tool, type: ompt_record_control_tool_t}
      - {name: error, type: ompt_record_error_t, since: "5.1"}
  ompt_record_ompt_t:
    section: 5.0 §4.4.3.4
    size: 104
    members:
      - {name: type, type: ompt_callbacks_t, offset: 0}
      - {name: time, type: ompt_device_time_t, offset: 8}
      - {name: thread_id, type: ompt_id_t, offset: 16}
      - {name: target_id, type: ompt_id_t, offset: 24}
      - {name: record, type: ompt_any_record_ompt_t, offset: 32}

# The sections of OpenMP 6.0 that concern OMPT. A requirement belongs to the sections that it cites,
# and to those whose `callbacks` it is about. `none` says why a section has no requirement.
version: 1
reasons:
  declared: &declared Only declarations, which `check` holds headers to.
  device: &device Only its presence is judged, by `target.tracing-entry-points`. Its answers belong to the device.
  later: &later No scenario has this construct. The compilers that the suite is tested with lack it.
sections:
  "1.4": {title: Tool interfaces}
  "1.5": {title: Compliance}
  "4.5.1": {title: OMP_TOOL}
  "4.5.2": {title: OMP_TOOL_LIBRARIES}
  "4.5.3": {title: OMP_TOOL_VERBOSE_INIT}
  "7.6.6": {title: Reductions}
  "10.1": {title: error directive, callbacks: [error]}
  "12.1": {title: parallel}
  "12.2": {title: teams}
  "12.5": {title: masked}
  "13.1": {title: single}
  "13.2": {title: scope}
  "13.3": {title: sections}
  "13.3.1": {title: section}
  "13.4": {title: workshare}
  "13.5": {title: workdistribute, none: *later}
  "13.6": {title: Worksharing loops}
  "13.7": {title: distribute}
  "14.1": {title: task}
  "14.2": {title: taskloop}
  "14.3": {title: taskgraph, none: *later}
  "14.13": {title: Initial task, callbacks: [thread_begin, thread_end]}
  "14.14": {title: Task scheduling}
  "15.4": {title: Device initialization, callbacks: [device_initialize, device_finalize]}
  "15.5": {title: target_enter_data, callbacks: [target_emi]}
  "15.6": {title: target_exit_data, callbacks: [target_emi]}
  "15.7": {title: target_data, none: 'Its events are those of target_enter_data and target_exit_data, which scenarios use in its place.'}
  "15.8": {title: target}
  "15.9": {title: target_update, callbacks: [target_emi]}
  "17.1": {title: hint}
  "17.2": {title: critical}
  "17.3.1": {title: barrier}
  "17.3.2": {title: Implicit barriers}
  "17.3.3": {title: Implementation-specific barriers, none: 'They may stand anywhere. Their kind is judged under 17.3.2, and their pairs under 34.7.4.'}
  "17.4": {title: taskgroup}
  "17.5": {title: taskwait}
  "17.8.5": {title: atomic}
  "17.8.6": {title: flush}
  "17.9.5": {title: depend}
  "17.10": {title: ordered}
  "17.10.1": {title: Stand-alone ordered}
  "18.2": {title: cancel}
  "18.3": {title: cancellation_point}
  "19.1": {title: Compound constructs and nesting}
  "23.2.1": {title: omp_fulfill_event}
  "25.7": {title: Device memory routines}
  "28.1": {title: Initializing a lock}
  "28.2": {title: Destroying a lock}
  "28.3": {title: Setting a lock}
  "28.4": {title: Unsetting a lock}
  "28.5": {title: Testing a lock}
  "30.2": {title: Pausing}
  "31.1": {title: omp_control_tool}
  "32.1": {title: The header, none: *declared}
  "32.2.1": {title: ompt_start_tool}
  "32.2.2": {title: Whether to initialize a tool}
  "32.2.3": {title: Initializing a tool}
  "32.2.3.1": {title: Binding entry points}
  "32.2.4": {title: Monitoring the host}
  "32.2.5": {title: Tracing devices}
  "32.3": {title: Finalizing a tool}
  "33": {title: The values of every enumerated type}
  "33.1": {title: Predefined identifiers, none: *declared}
  "33.2": {title: any_record_ompt, none: *declared}
  "33.3": {title: buffer, none: *declared}
  "33.4": {title: buffer_cursor, none: *declared}
  "33.5": {title: callback, none: *declared}
  "33.6": {title: callbacks, none: *declared}
  "33.7": {title: cancel_flag, callbacks: [cancel]}
  "33.8": {title: data}
  "33.9": {title: dependence, callbacks: [dependences]}
  "33.10": {title: dependence_type, callbacks: [dependences]}
  "33.11": {title: device, none: *declared}
  "33.12": {title: device_time, none: *declared}
  "33.13": {title: dispatch, callbacks: [dispatch]}
  "33.14": {title: dispatch_chunk, callbacks: [dispatch]}
  "33.15": {title: frame}
  "33.16": {title: frame_flag}
  "33.17": {title: hwid, none: *declared}
  "33.18": {title: id, none: 'Declared, and compared between the events of one operation. Whether ids are unique over a whole run is not judged.'}
  "33.19": {title: interface_fn, none: *declared}
  "33.20": {title: mutex, callbacks: [mutex_acquire]}
  "33.21": {title: native_mon_flag, none: *declared}
  "33.22": {title: parallel_flag}
  "33.23": {title: record, none: *declared}
  "33.24": {title: record_abstract, none: *declared}
  "33.25": {title: record_native, none: *declared}
  "33.26": {title: record_ompt}
  "33.27": {title: scope_endpoint, none: Declared. Each pair of endpoints is judged with its callback.}
  "33.28": {title: set_result, none: Declared. The answers are judged under 32.2.4 and 36.4.}
  "33.29": {title: severity, callbacks: [error]}
  "33.30": {title: start_tool_result}
  "33.31": {title: state}
  "33.32": {title: subvolume, none: *declared}
  "33.33": {title: sync_region, callbacks: [sync_region]}
  "33.34": {title: target, callbacks: [target_emi]}
  "33.35": {title: target_data_op, callbacks: [target_data_op_emi]}
  "33.36": {title: target_map_flag, none: Declared. The directions are judged under 35.9.}
  "33.37": {title: task_flag, callbacks: [task_create]}
  "33.38": {title: task_status}
  "33.39": {title: thread}
  "33.40": {title: wait_id}
  "33.41": {title: work, callbacks: [work]}
  "34": {title: Arguments that callbacks share}
  "34.1.1": {title: initialize}
  "34.1.2": {title: finalize}
  "34.1.3": {title: thread_begin, callbacks: [thread_begin]}
  "34.1.4": {title: thread_end, callbacks: [thread_end]}
  "34.2": {title: error, callbacks: [error]}
  "34.3.1": {title: parallel_begin, callbacks: [parallel_begin]}
  "34.3.2": {title: parallel_end, callbacks: [parallel_end]}
  "34.3.3": {title: masked, callbacks: [masked]}
  "34.4.1": {title: work, callbacks: [work]}
  "34.4.2": {title: dispatch, callbacks: [dispatch]}
  "34.5.1": {title: task_create, callbacks: [task_create]}
  "34.5.2": {title: task_schedule, callbacks: [task_schedule]}
  "34.5.3": {title: implicit_task, callbacks: [implicit_task]}
  "34.6": {title: cancel, callbacks: [cancel]}
  "34.7.1": {title: dependences, callbacks: [dependences]}
  "34.7.2": {title: task_dependence, callbacks: [task_dependence]}
  "34.7.3": {title: The sync_region signature}
  "34.7.4": {title: sync_region, callbacks: [sync_region]}
  "34.7.5": {title: sync_region_wait, callbacks: [sync_region_wait]}
  "34.7.6": {title: reduction, callbacks: [reduction]}
  "34.7.7": {title: The mutex_acquire signature}
  "34.7.8": {title: mutex_acquire, callbacks: [mutex_acquire]}
  "34.7.9": {title: lock_init, callbacks: [lock_init]}
  "34.7.10": {title: The mutex signature, callbacks: [mutex_acquired]}
  "34.7.11": {title: lock_destroy, callbacks: [lock_destroy]}
  "34.7.12": {title: mutex_acquired, callbacks: [mutex_acquired]}
  "34.7.13": {title: mutex_released, callbacks: [mutex_released]}
  "34.7.14": {title: nest_lock, callbacks: [nest_lock]}
  "34.7.15": {title: flush, callbacks: [flush]}
  "34.8": {title: control_tool, callbacks: [control_tool]}
  "35.1": {title: device_initialize, callbacks: [device_initialize]}
  "35.2": {title: device_finalize, callbacks: [device_finalize]}
  "35.3": {title: device_load, callbacks: [device_load]}
  "35.4": {title: device_unload, callbacks: [device_unload]}
  "35.5": {title: buffer_request, callbacks: [buffer_request]}
  "35.6": {title: buffer_complete, callbacks: [buffer_complete]}
  "35.7": {title: target_data_op_emi, callbacks: [target_data_op_emi]}
  "35.8": {title: target_emi, callbacks: [target_emi]}
  "35.9": {title: target_map_emi, callbacks: [target_map_emi]}
  "35.10": {title: target_submit_emi, callbacks: [target_submit_emi]}
  "36.1": {title: function_lookup}
  "36.2": {title: enumerate_states}
  "36.3": {title: enumerate_mutex_impls}
  "36.4": {title: set_callback}
  "36.5": {title: get_callback}
  "36.6": {title: get_thread_data}
  "36.7": {title: get_num_procs}
  "36.8": {title: get_num_places}
  "36.9": {title: get_place_proc_ids}
  "36.10": {title: get_place_num}
  "36.11": {title: get_partition_place_nums}
  "36.12": {title: get_proc_id}
  "36.13": {title: get_state}
  "36.14": {title: get_parallel_info}
  "36.15": {title: get_task_info}
  "36.16": {title: get_task_memory}
  "36.17": {title: get_target_info}
  "36.18": {title: get_num_devices}
  "36.19": {title: get_unique_id}
  "36.20": {title: finalize_tool}
  "37.1": {title: get_device_num_procs, none: *device}
  "37.2": {title: get_device_time}
  "37.3": {title: translate_time}
  "37.4": {title: set_trace_ompt}
  "37.5": {title: set_trace_native, none: *device}
  "37.6": {title: get_buffer_limits, none: New in 6.0. Its answers are advice.}
  "37.7": {title: start_trace}
  "37.8": {title: pause_trace}
  "37.9": {title: flush_trace}
  "37.10": {title: stop_trace}
  "37.11": {title: advance_buffer_cursor}
  "37.12": {title: get_record_type}
  "37.13": {title: get_record_ompt}
  "37.14": {title: get_record_native, none: *device}
  "37.15": {title: get_record_abstract, none: *device}

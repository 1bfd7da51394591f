# What a lookup function returns. The type of entry point NAME is NAME_t. `device: true` marks
# those of a device's lookup function.
# `section` is in the edition that introduced the name. `since` is 5.0 when absent.
version: 1
entry_points:
  ompt_enumerate_states:
    section: 5.0 §4.6.1.1
    returns: int
    params:
      - {name: current_state, type: int}
      - {name: next_state, type: int *}
      - {name: next_state_name, type: const char **}
  ompt_enumerate_mutex_impls:
    section: 5.0 §4.6.1.2
    returns: int
    params:
      - {name: current_impl, type: int}
      - {name: next_impl, type: int *}
      - {name: next_impl_name, type: const char **}
  ompt_set_callback:
    section: 5.0 §4.6.1.3
    returns: ompt_set_result_t
    params:
      - {name: event, type: ompt_callbacks_t}
      - {name: callback, type: ompt_callback_t}
  ompt_get_callback:
    section: 5.0 §4.6.1.4
    returns: int
    params:
      - {name: event, type: ompt_callbacks_t}
      - {name: callback, type: ompt_callback_t *}
  ompt_get_thread_data:
    section: 5.0 §4.6.1.5
    returns: ompt_data_t *
    params: []
  ompt_get_num_procs:
    section: 5.0 §4.6.1.6
    returns: int
    params: []
  ompt_get_num_places:
    section: 5.0 §4.6.1.7
    returns: int
    params: []
  ompt_get_place_proc_ids:
    section: 5.0 §4.6.1.8
    returns: int
    params:
      - {name: place_num, type: int}
      - {name: ids_size, type: int}
      - {name: ids, type: int *}
  ompt_get_place_num:
    section: 5.0 §4.6.1.9
    returns: int
    params: []
  ompt_get_partition_place_nums:
    section: 5.0 §4.6.1.10
    returns: int
    params:
      - {name: place_nums_size, type: int}
      - {name: place_nums, type: int *}
  ompt_get_proc_id:
    section: 5.0 §4.6.1.11
    returns: int
    params: []
  ompt_get_state:
    section: 5.0 §4.6.1.12
    returns: int
    params:
      - {name: wait_id, type: ompt_wait_id_t *}
  ompt_get_parallel_info:
    section: 5.0 §4.6.1.13
    returns: int
    params:
      - {name: ancestor_level, type: int}
      - {name: parallel_data, type: ompt_data_t **}
      - {name: team_size, type: int *}
  ompt_get_task_info:
    section: 5.0 §4.6.1.14
    returns: int
    params:
      - {name: ancestor_level, type: int}
      - {name: flags, type: int *}
      - {name: task_data, type: ompt_data_t **}
      - {name: task_frame, type: ompt_frame_t **}
      - {name: parallel_data, type: ompt_data_t **}
      - {name: thread_num, type: int *}
  ompt_get_task_memory:
    section: 5.0 §4.6.1.15
    returns: int
    params:
      - {name: addr, type: void **}
      - {name: size, type: size_t *}
      - {name: block, type: int}
  ompt_get_target_info:
    section: 5.0 §4.6.1.16
    returns: int
    params:
      - {name: device_num, type: uint64_t *}
      - {name: target_id, type: ompt_id_t *}
      - {name: host_op_id, type: ompt_id_t *}
  ompt_get_num_devices:
    section: 5.0 §4.6.1.17
    returns: int
    params: []
  ompt_get_unique_id:
    section: 5.0 §4.6.1.18
    returns: uint64_t
    params: []
  ompt_finalize_tool:
    section: 5.0 §4.6.1.19
    returns: void
    params: []
  ompt_get_device_num_procs:
    section: 5.0 §4.6.2.1
    device: true
    returns: int
    params:
      - {name: device, type: ompt_device_t *}
  ompt_get_device_time:
    section: 5.0 §4.6.2.2
    device: true
    returns: ompt_device_time_t
    params:
      - {name: device, type: ompt_device_t *}
  ompt_translate_time:
    section: 5.0 §4.6.2.3
    device: true
    returns: double
    params:
      - {name: device, type: ompt_device_t *}
      - {name: time, type: ompt_device_time_t}
  ompt_set_trace_ompt:
    section: 5.0 §4.6.2.4
    device: true
    returns: ompt_set_result_t
    params:
      - {name: device, type: ompt_device_t *}
      - {name: enable, type: unsigned int}
      - {name: etype, type: unsigned int}
  ompt_set_trace_native:
    section: 5.0 §4.6.2.5
    device: true
    returns: ompt_set_result_t
    params:
      - {name: device, type: ompt_device_t *}
      - {name: enable, type: int}
      - {name: flags, type: int, holds: ompt_native_mon_flag_t}
  ompt_start_trace:
    section: 5.0 §4.6.2.6
    device: true
    returns: int
    params:
      - {name: device, type: ompt_device_t *}
      - {name: request, type: ompt_callback_buffer_request_t}
      - {name: complete, type: ompt_callback_buffer_complete_t}
  ompt_pause_trace:
    section: 5.0 §4.6.2.7
    device: true
    returns: int
    params:
      - {name: device, type: ompt_device_t *}
      - {name: begin_pause, type: int}
  ompt_flush_trace:
    section: 5.0 §4.6.2.8
    device: true
    returns: int
    params:
      - {name: device, type: ompt_device_t *}
  ompt_stop_trace:
    section: 5.0 §4.6.2.9
    device: true
    returns: int
    params:
      - {name: device, type: ompt_device_t *}
  ompt_advance_buffer_cursor:
    section: 5.0 §4.6.2.10
    device: true
    returns: int
    params:
      - {name: device, type: ompt_device_t *}
      - {name: buffer, type: ompt_buffer_t *}
      - {name: size, type: size_t}
      - {name: current, type: ompt_buffer_cursor_t}
      - {name: next, type: ompt_buffer_cursor_t *}
  ompt_get_record_type:
    section: 5.0 §4.6.2.11
    device: true
    returns: ompt_record_t
    params:
      - {name: buffer, type: ompt_buffer_t *}
      - {name: current, type: ompt_buffer_cursor_t}
  ompt_get_record_ompt:
    section: 5.0 §4.6.2.12
    device: true
    returns: ompt_record_ompt_t *
    params:
      - {name: buffer, type: ompt_buffer_t *}
      - {name: current, type: ompt_buffer_cursor_t}
  ompt_get_record_native:
    section: 5.0 §4.6.2.13
    device: true
    returns: void *
    params:
      - {name: buffer, type: ompt_buffer_t *}
      - {name: current, type: ompt_buffer_cursor_t}
      - {name: host_op_id, type: ompt_id_t *}
  ompt_get_record_abstract:
    section: 5.0 §4.6.2.14
    device: true
    returns: ompt_record_abstract_t *
    params:
      - {name: native_record, type: void *}
  ompt_get_buffer_limits:
    section: 6.0 §37.6
    since: "6.0"
    device: true
    returns: void
    params:
      - {name: device, type: ompt_device_t *}
      - {name: max_concurrent_allocs, type: int *}
      - {name: recommended_bytes, type: size_t *}

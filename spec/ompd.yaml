# OMPD, the half of omp-tools.h that serves debuggers. Only the header rules read this.
# Sections are those of OpenMP 6.0. `since` is 5.0 when absent. Layouts are those of LP64.
version: 1
constants:
  ompd_segment_none: {value: "0", section: 6.0 §39.10}
scalars:
  ompd_addr_t: {type: uint64_t, section: 6.0 §39.1}
  ompd_device_t: {type: uint64_t, section: 6.0 §39.5}
  ompd_icv_id_t: {type: uint64_t, section: 6.0 §39.8}
  ompd_seg_t: {type: uint64_t, section: 6.0 §39.10}
  ompd_size_t: {type: uint64_t, section: 6.0 §39.12}
  ompd_thread_id_t: {type: uint64_t, section: 6.0 §39.15}
  ompd_wait_id_t: {type: uint64_t, section: 6.0 §39.16}
  ompd_word_t: {type: int64_t, section: 6.0 §39.17}
handles:
  ompd_address_space_context_t: {section: 6.0 §39.3}
  ompd_thread_context_t: {section: 6.0 §39.14}
  ompd_address_space_handle_t: {section: 6.0 §39.18.1}
  ompd_parallel_handle_t: {section: 6.0 §39.18.2}
  ompd_task_handle_t: {section: 6.0 §39.18.3}
  ompd_thread_handle_t: {section: 6.0 §39.18.4}
enums:
  ompd_rc_t:
    section: 6.0 §39.9
    values:
      ompd_rc_ok: 0
      ompd_rc_unavailable: 1
      ompd_rc_stale_handle: 2
      ompd_rc_bad_input: 3
      ompd_rc_error: 4
      ompd_rc_unsupported: 5
      ompd_rc_needs_state_tracking: 6
      ompd_rc_incompatible: 7
      ompd_rc_device_read_error: 8
      ompd_rc_device_write_error: 9
      ompd_rc_nomem: 10
      ompd_rc_incomplete: {value: 11, since: "5.1"}
      ompd_rc_callback_error: {value: 12, since: "5.1"}
      ompd_rc_incompatible_handle: {value: 13, since: "6.0"}
  ompd_scope_t:
    section: 6.0 §39.11
    values:
      ompd_scope_global: 1
      ompd_scope_address_space: 2
      ompd_scope_thread: 3
      ompd_scope_parallel: 4
      ompd_scope_implicit_task: 5
      ompd_scope_task: 6
      ompd_scope_teams: {value: 7, since: "6.0"}
      ompd_scope_target: {value: 8, since: "6.0"}
  ompd_team_generator_t:
    section: 6.0 §39.13
    since: "6.0"
    values:
      ompd_generator_program: 0
      ompd_generator_parallel: 1
      ompd_generator_teams: 2
      ompd_generator_target: 3
records:
  ompd_address_t:
    section: 6.0 §39.2
    size: 16
    members:
      - {name: segment, type: ompd_seg_t, offset: 0}
      - {name: address, type: ompd_addr_t, offset: 8}
  ompd_callbacks_t:
    section: 6.0 §39.4
    size: 88
    members:
      - {name: alloc_memory, type: ompd_callback_memory_alloc_fn_t, offset: 0}
      - {name: free_memory, type: ompd_callback_memory_free_fn_t, offset: 8}
      - {name: print_string, type: ompd_callback_print_string_fn_t, offset: 16}
      - {name: sizeof_type, type: ompd_callback_sizeof_fn_t, offset: 24}
      - {name: symbol_addr_lookup, type: ompd_callback_symbol_addr_fn_t, offset: 32}
      - {name: read_memory, type: ompd_callback_memory_read_fn_t, offset: 40}
      - {name: write_memory, type: ompd_callback_memory_write_fn_t, offset: 48}
      - {name: read_string, type: ompd_callback_memory_read_fn_t, offset: 56}
      - {name: device_to_host, type: ompd_callback_device_host_fn_t, offset: 64}
      - {name: host_to_device, type: ompd_callback_device_host_fn_t, offset: 72}
      - {name: get_thread_context_for_thread_id, type: ompd_callback_get_thread_context_for_thread_id_fn_t, offset: 80}
  ompd_device_type_sizes_t:
    section: 6.0 §39.6
    size: 6
    members:
      - {name: sizeof_char, type: uint8_t, offset: 0}
      - {name: sizeof_short, type: uint8_t, offset: 1}
      - {name: sizeof_int, type: uint8_t, offset: 2}
      - {name: sizeof_long, type: uint8_t, offset: 3}
      - {name: sizeof_long_long, type: uint8_t, offset: 4}
      - {name: sizeof_pointer, type: uint8_t, offset: 5}
  ompd_frame_info_t:
    section: 6.0 §39.7
    size: 24
    members:
      - {name: frame_address, type: ompd_address_t, offset: 0}
      - {name: frame_flag, type: ompd_word_t, offset: 16}
signatures:
  ompd_callback_memory_alloc_fn_t:
    section: 6.0 §40.1.1
    returns: ompd_rc_t
    params:
      - {name: nbytes, type: ompd_size_t}
      - {name: ptr, type: void **}
  ompd_callback_memory_free_fn_t:
    section: 6.0 §40.1.2
    returns: ompd_rc_t
    params:
      - {name: ptr, type: void *}
  ompd_callback_symbol_addr_fn_t:
    section: 6.0 §40.2.1
    returns: ompd_rc_t
    params:
      - {name: address_space_context, type: ompd_address_space_context_t *}
      - {name: thread_context, type: ompd_thread_context_t *}
      - {name: symbol_name, type: const char *}
      - {name: symbol_addr, type: ompd_address_t *}
      - {name: file_name, type: const char *}
  ompd_callback_memory_read_fn_t:
    section: 6.0 §40.2.2
    returns: ompd_rc_t
    params:
      - {name: address_space_context, type: ompd_address_space_context_t *}
      - {name: thread_context, type: ompd_thread_context_t *}
      - {name: addr, type: const ompd_address_t *}
      - {name: nbytes, type: ompd_size_t}
      - {name: buffer, type: void *}
  ompd_callback_memory_write_fn_t:
    section: 6.0 §40.2.3
    returns: ompd_rc_t
    params:
      - {name: address_space_context, type: ompd_address_space_context_t *}
      - {name: thread_context, type: ompd_thread_context_t *}
      - {name: addr, type: const ompd_address_t *}
      - {name: nbytes, type: ompd_size_t}
      - {name: buffer, type: const void *}
  ompd_callback_get_thread_context_for_thread_id_fn_t:
    section: 6.0 §40.3.1
    returns: ompd_rc_t
    params:
      - {name: address_space_context, type: ompd_address_space_context_t *}
      - {name: kind, type: ompd_thread_id_t}
      - {name: sizeof_thread_id, type: ompd_size_t}
      - {name: thread_id, type: const void *}
      - {name: thread_context, type: ompd_thread_context_t **}
  ompd_callback_sizeof_fn_t:
    section: 6.0 §40.3.2
    returns: ompd_rc_t
    params:
      - {name: address_space_context, type: ompd_address_space_context_t *}
      - {name: sizes, type: ompd_device_type_sizes_t *}
  ompd_callback_device_host_fn_t:
    section: 6.0 §40.4.1
    returns: ompd_rc_t
    params:
      - {name: address_space_context, type: ompd_address_space_context_t *}
      - {name: input, type: const void *}
      - {name: unit_size, type: ompd_size_t}
      - {name: count, type: ompd_size_t}
      - {name: output, type: void *}
  ompd_callback_print_string_fn_t:
    section: 6.0 §40.5
    returns: ompd_rc_t
    params:
      - {name: string, type: const char *}
      - {name: category, type: int}
functions:
  ompd_dll_locations_valid:
    section: 6.0 §38.3.3
    returns: void
    params: []
  ompd_initialize:
    section: 6.0 §41.1.1
    returns: ompd_rc_t
    params:
      - {name: api_version, type: ompd_word_t}
      - {name: callbacks, type: const ompd_callbacks_t *}
  ompd_get_api_version:
    section: 6.0 §41.1.2
    returns: ompd_rc_t
    params:
      - {name: version, type: ompd_word_t *}
  ompd_get_version_string:
    section: 6.0 §41.1.3
    returns: ompd_rc_t
    params:
      - {name: string, type: const char **}
  ompd_finalize:
    section: 6.0 §41.1.4
    returns: ompd_rc_t
    params: []
  ompd_process_initialize:
    section: 6.0 §41.2.1
    returns: ompd_rc_t
    params:
      - {name: context, type: ompd_address_space_context_t *}
      - {name: host_handle, type: ompd_address_space_handle_t **}
  ompd_device_initialize:
    section: 6.0 §41.2.2
    returns: ompd_rc_t
    params:
      - {name: host_handle, type: ompd_address_space_handle_t *}
      - {name: device_context, type: ompd_address_space_context_t *}
      - {name: kind, type: ompd_device_t}
      - {name: sizeof_id, type: ompd_size_t}
      - {name: id, type: void *}
      - {name: device_handle, type: ompd_address_space_handle_t **}
  ompd_get_device_thread_id_kinds:
    section: 6.0 §41.2.3
    since: "5.2"
    returns: ompd_rc_t
    params:
      - {name: device_handle, type: ompd_address_space_handle_t *}
      - {name: kinds, type: ompd_thread_id_t **}
      - {name: thread_id_sizes, type: ompd_size_t **}
      - {name: count, type: int *}
  ompd_get_omp_version:
    section: 6.0 §41.3.1
    returns: ompd_rc_t
    params:
      - {name: address_space, type: ompd_address_space_handle_t *}
      - {name: omp_version, type: ompd_word_t *}
  ompd_get_omp_version_string:
    section: 6.0 §41.3.2
    returns: ompd_rc_t
    params:
      - {name: address_space, type: ompd_address_space_handle_t *}
      - {name: string, type: const char **}
  ompd_get_thread_in_parallel:
    section: 6.0 §41.4.1
    returns: ompd_rc_t
    params:
      - {name: parallel_handle, type: ompd_parallel_handle_t *}
      - {name: thread_num, type: int}
      - {name: thread_handle, type: ompd_thread_handle_t **}
  ompd_get_thread_handle:
    section: 6.0 §41.4.2
    returns: ompd_rc_t
    params:
      - {name: handle, type: ompd_address_space_handle_t *}
      - {name: kind, type: ompd_thread_id_t}
      - {name: sizeof_thread_id, type: ompd_size_t}
      - {name: thread_id, type: const void *}
      - {name: thread_handle, type: ompd_thread_handle_t **}
  ompd_get_thread_id:
    section: 6.0 §41.4.3
    returns: ompd_rc_t
    params:
      - {name: thread_handle, type: ompd_thread_handle_t *}
      - {name: kind, type: ompd_thread_id_t}
      - {name: sizeof_thread_id, type: ompd_size_t}
      - {name: thread_id, type: void *}
  ompd_get_device_from_thread:
    section: 6.0 §41.4.4
    since: "5.2"
    returns: ompd_rc_t
    params:
      - {name: thread_handle, type: ompd_thread_handle_t *}
      - {name: device, type: ompd_address_space_handle_t **}
  ompd_get_curr_parallel_handle:
    section: 6.0 §41.5.1
    returns: ompd_rc_t
    params:
      - {name: thread_handle, type: ompd_thread_handle_t *}
      - {name: parallel_handle, type: ompd_parallel_handle_t **}
  ompd_get_enclosing_parallel_handle:
    section: 6.0 §41.5.2
    returns: ompd_rc_t
    params:
      - {name: parallel_handle, type: ompd_parallel_handle_t *}
      - {name: enclosing_parallel_handle, type: ompd_parallel_handle_t **}
  ompd_get_task_parallel_handle:
    section: 6.0 §41.5.3
    returns: ompd_rc_t
    params:
      - {name: task_handle, type: ompd_task_handle_t *}
      - {name: task_parallel_handle, type: ompd_parallel_handle_t **}
  ompd_get_curr_task_handle:
    section: 6.0 §41.6.1
    returns: ompd_rc_t
    params:
      - {name: thread_handle, type: ompd_thread_handle_t *}
      - {name: task_handle, type: ompd_task_handle_t **}
  ompd_get_generating_task_handle:
    section: 6.0 §41.6.2
    returns: ompd_rc_t
    params:
      - {name: task_handle, type: ompd_task_handle_t *}
      - {name: generating_task_handle, type: ompd_task_handle_t **}
  ompd_get_scheduling_task_handle:
    section: 6.0 §41.6.3
    returns: ompd_rc_t
    params:
      - {name: task_handle, type: ompd_task_handle_t *}
      - {name: scheduling_task_handle, type: ompd_task_handle_t **}
  ompd_get_task_in_parallel:
    section: 6.0 §41.6.4
    returns: ompd_rc_t
    params:
      - {name: parallel_handle, type: ompd_parallel_handle_t *}
      - {name: thread_num, type: int}
      - {name: task_handle, type: ompd_task_handle_t **}
  ompd_get_task_function:
    section: 6.0 §41.6.5
    returns: ompd_rc_t
    params:
      - {name: task_handle, type: ompd_task_handle_t *}
      - {name: entry_point, type: ompd_address_t *}
  ompd_get_task_frame:
    section: 6.0 §41.6.6
    returns: ompd_rc_t
    params:
      - {name: task_handle, type: ompd_task_handle_t *}
      - {name: exit_frame, type: ompd_frame_info_t *}
      - {name: enter_frame, type: ompd_frame_info_t *}
  ompd_parallel_handle_compare:
    section: 6.0 §41.7.1
    returns: ompd_rc_t
    params:
      - {name: parallel_handle_1, type: ompd_parallel_handle_t *}
      - {name: parallel_handle_2, type: ompd_parallel_handle_t *}
      - {name: cmp_value, type: int *}
  ompd_task_handle_compare:
    section: 6.0 §41.7.2
    returns: ompd_rc_t
    params:
      - {name: task_handle_1, type: ompd_task_handle_t *}
      - {name: task_handle_2, type: ompd_task_handle_t *}
      - {name: cmp_value, type: int *}
  ompd_thread_handle_compare:
    section: 6.0 §41.7.3
    returns: ompd_rc_t
    params:
      - {name: thread_handle_1, type: ompd_thread_handle_t *}
      - {name: thread_handle_2, type: ompd_thread_handle_t *}
      - {name: cmp_value, type: int *}
  ompd_rel_address_space_handle:
    section: 6.0 §41.8.1
    returns: ompd_rc_t
    params:
      - {name: handle, type: ompd_address_space_handle_t *}
  ompd_rel_parallel_handle:
    section: 6.0 §41.8.2
    returns: ompd_rc_t
    params:
      - {name: parallel_handle, type: ompd_parallel_handle_t *}
  ompd_rel_task_handle:
    section: 6.0 §41.8.3
    returns: ompd_rc_t
    params:
      - {name: task_handle, type: ompd_task_handle_t *}
  ompd_rel_thread_handle:
    section: 6.0 §41.8.4
    returns: ompd_rc_t
    params:
      - {name: thread_handle, type: ompd_thread_handle_t *}
  ompd_enumerate_states:
    section: 6.0 §41.9.1
    returns: ompd_rc_t
    params:
      - {name: address_space_handle, type: ompd_address_space_handle_t *}
      - {name: current_state, type: ompd_word_t}
      - {name: next_state, type: ompd_word_t *}
      - {name: next_state_name, type: const char **}
      - {name: more_enums, type: ompd_word_t *}
  ompd_get_state:
    section: 6.0 §41.9.2
    returns: ompd_rc_t
    params:
      - {name: thread_handle, type: ompd_thread_handle_t *}
      - {name: state, type: ompd_word_t *}
      - {name: wait_id, type: ompd_wait_id_t *}
  ompd_get_display_control_vars:
    section: 6.0 §41.10.1
    returns: ompd_rc_t
    params:
      - {name: address_space_handle, type: ompd_address_space_handle_t *}
      - {name: control_vars, type: const char *const **}
  ompd_rel_display_control_vars:
    section: 6.0 §41.10.2
    returns: ompd_rc_t
    params:
      - {name: control_vars, type: const char *const **}
  ompd_enumerate_icvs:
    section: 6.0 §41.11.1
    returns: ompd_rc_t
    params:
      - {name: handle, type: ompd_address_space_handle_t *}
      - {name: current, type: ompd_icv_id_t}
      - {name: next_id, type: ompd_icv_id_t *}
      - {name: next_icv_name, type: const char **}
      - {name: next_scope, type: ompd_scope_t *}
      - {name: more, type: int *}
  ompd_get_icv_from_scope:
    section: 6.0 §41.11.2
    returns: ompd_rc_t
    params:
      - {name: handle, type: void *}
      - {name: scope, type: ompd_scope_t}
      - {name: icv_id, type: ompd_icv_id_t}
      - {name: icv_value, type: ompd_word_t *}
  ompd_get_icv_string_from_scope:
    section: 6.0 §41.11.3
    returns: ompd_rc_t
    params:
      - {name: handle, type: void *}
      - {name: scope, type: ompd_scope_t}
      - {name: icv_id, type: ompd_icv_id_t}
      - {name: icv_string, type: const char **}
  ompd_get_tool_data:
    section: 6.0 §41.11.4
    returns: ompd_rc_t
    params:
      - {name: handle, type: void *}
      - {name: scope, type: ompd_scope_t}
      - {name: value, type: ompd_word_t *}
      - {name: ptr, type: ompd_address_t *}
  ompd_bp_thread_begin:
    section: 6.0 §42.1
    returns: void
    params: []
  ompd_bp_thread_end:
    section: 6.0 §42.2
    returns: void
    params: []
  ompd_bp_device_begin:
    section: 6.0 §42.3
    returns: void
    params: []
  ompd_bp_device_end:
    section: 6.0 §42.4
    returns: void
    params: []
  ompd_bp_parallel_begin:
    section: 6.0 §42.5
    returns: void
    params: []
  ompd_bp_parallel_end:
    section: 6.0 §42.6
    returns: void
    params: []
  ompd_bp_teams_begin:
    section: 6.0 §42.7
    since: "6.0"
    returns: void
    params: []
  ompd_bp_teams_end:
    section: 6.0 §42.8
    since: "6.0"
    returns: void
    params: []
  ompd_bp_task_begin:
    section: 6.0 §42.9
    returns: void
    params: []
  ompd_bp_task_end:
    section: 6.0 §42.10
    returns: void
    params: []
  ompd_bp_target_begin:
    section: 6.0 §42.11
    since: "6.0"
    returns: void
    params: []
  ompd_bp_target_end:
    section: 6.0 §42.12
    since: "6.0"
    returns: void
    params: []

version: 3
answers:
  '*': {device_unload: ompt_set_never, target_map: ompt_set_never, target_map_emi: ompt_set_never}
unsupported:
- {scenario: worksharing/scope}
failures:
- scenario: dispatch/static-chunked
  requirement: worksharing.chunks
  found:
    the set of dispatched iterations: {2: 8}
- scenario: inquiry/hints
  requirement: frames.enter-in-runtime
  found:
    'enter_frame of level 0 in lock_destroy(ompt_mutex_lock): not set': {1: 1, 2: 1, 3: 1}
    'enter_frame of level 0 in lock_destroy(ompt_mutex_nest_lock): not set': {4: 1}
    'enter_frame of level 0 in lock_init(ompt_mutex_lock): not set': {1: 1, 2: 1, 3: 1}
    'enter_frame of level 0 in lock_init(ompt_mutex_nest_lock): not set': {4: 1}
    'enter_frame of level 0 in mutex_acquire(ompt_mutex_critical): not set': {5: 1, 6: 1}
    'enter_frame of level 0 in mutex_acquire(ompt_mutex_lock): not set': {1: 1, 2: 1, 3: 1}
    'enter_frame of level 0 in mutex_acquire(ompt_mutex_nest_lock): not set': {4: 1}
    'enter_frame of level 0 in mutex_acquired(ompt_mutex_critical): not set': {5: 1, 6: 1}
    'enter_frame of level 0 in mutex_acquired(ompt_mutex_lock): not set': {1: 1, 2: 1, 3: 1}
    'enter_frame of level 0 in mutex_acquired(ompt_mutex_nest_lock): not set': {4: 1}
    'enter_frame of level 0 in mutex_released(ompt_mutex_critical): not set': {5: 1, 6: 1}
    'enter_frame of level 0 in mutex_released(ompt_mutex_lock): not set': {1: 1, 2: 1, 3: 1}
    'enter_frame of level 0 in mutex_released(ompt_mutex_nest_lock): not set': {4: 1}
- scenario: inquiry/hints
  requirement: parallel.end-arguments
  found:
    'parallel_data of implicit_task(ompt_task_initial) end: N': {0: 1}
- scenario: inquiry/parallel
  requirement: addresses.given
  found:
    'codeptr_ra of sync_region(ompt_sync_region_barrier_implicit_parallel) begin: NULL': {1: 1, 6: 2}
    'codeptr_ra of sync_region(ompt_sync_region_barrier_implicit_parallel) end: NULL': {1: 1, 6: 2}
    'codeptr_ra of sync_region_wait(ompt_sync_region_barrier_implicit_parallel) begin: NULL': {1: 1, 6: 2}
    'codeptr_ra of sync_region_wait(ompt_sync_region_barrier_implicit_parallel) end: NULL': {1: 1, 6: 2}
- scenario: inquiry/parallel
  requirement: frames.enter-in-runtime
  found:
    'enter_frame of level 0 in flush: not set': {5: 2}
    'enter_frame of level 0 in masked begin: not set': {3: 1, 4: 1, 9: 1}
    'enter_frame of level 0 in masked end: not set': {3: 1, 4: 1, 9: 1}
- scenario: inquiry/parallel
  requirement: frames.kind-flag
  found:
    'enter_frame_flags of an initial task: runtime': {1: 3, 2: 6, 3: 6, 4: 6, 5: 3, 6: 3, 7: 6, 8: 1}
- scenario: inquiry/parallel
  requirement: parallel.end-arguments
  found:
    'actual_parallelism of implicit_task(ompt_task_implicit) end: 2': {1: 1}
    'actual_parallelism of implicit_task(ompt_task_implicit) end: 3': {6: 1}
    'parallel_data of implicit_task(ompt_task_initial) end: N': {0: 1}
- scenario: inquiry/parallel
  requirement: states.serial-or-parallel
  found:
    'state of the program''s own code: ompt_state_work_parallel': {0: 2, 8: 1, 9: 4}
- scenario: inquiry/taskloop
  requirement: addresses.not-in-runtime
  found:
    'codeptr_ra of task_create(ompt_task_explicit|ompt_task_undeferred): in the runtime': {1: 2, 2: 2, 3: 8}
    'codeptr_ra of work(ompt_work_taskloop) begin: in the runtime': {1: 1, 2: 1, 3: 1}
    'codeptr_ra of work(ompt_work_taskloop) end: in the runtime': {1: 1, 2: 1, 3: 1}
- scenario: inquiry/taskloop
  requirement: frames.boundary
  found:
    'enter_frame of level 0 in task_create(ompt_task_explicit|ompt_task_undeferred): an inner frame of the runtime': {1: 2, 2: 2, 3: 8}
    'enter_frame of level 1 in task_create(ompt_task_explicit|ompt_task_undeferred): an inner frame of the runtime': any
    'enter_frame of level 1 in the program''s own code: an inner frame of the runtime': any
    'enter_frame of level 2 in task_create(ompt_task_explicit|ompt_task_undeferred): an inner frame of the runtime': any
    'enter_frame of level 2 in the program''s own code: an inner frame of the runtime': any
    'enter_frame of level 3 in the program''s own code: an inner frame of the runtime': any
    'exit_frame of level 0 in task_create(ompt_task_explicit|ompt_task_undeferred): an inner frame of the runtime': {3: 19}
    'exit_frame of level 1 in task_create(ompt_task_explicit|ompt_task_undeferred): an inner frame of the runtime': any
    'exit_frame of level 1 in the program''s own code: an inner frame of the runtime': any
    'exit_frame of level 2 in the program''s own code: an inner frame of the runtime': any
- scenario: inquiry/taskloop
  requirement: frames.enter-in-runtime
  found:
    'enter_frame of level 0 in sync_region(ompt_sync_region_taskgroup) begin: not set': {1: 1, 3: 1}
    'enter_frame of level 0 in sync_region(ompt_sync_region_taskgroup) end: not set': {1: 1, 3: 1}
    'enter_frame of level 0 in sync_region_wait(ompt_sync_region_taskgroup) begin: not set': {1: 1, 3: 1}
    'enter_frame of level 0 in sync_region_wait(ompt_sync_region_taskgroup) end: not set': {1: 1, 3: 1}
    'enter_frame of level 0 in task_create(ompt_task_explicit|ompt_task_undeferred): not set': {3: 19}
    'enter_frame of level 0 in work(ompt_work_taskloop) begin: not set': {1: 1, 2: 1, 3: 1}
    'enter_frame of level 0 in work(ompt_work_taskloop) end: not set': {1: 1, 2: 1, 3: 1}
- scenario: inquiry/taskloop
  requirement: frames.enter-set
  found: {'enter_frame of level 1 in task_create(ompt_task_explicit|ompt_task_undeferred): not set': any, 'enter_frame of level 1 in the program''s own code: not set': any, 'enter_frame of level 2 in the program''s own code: not set': any}
- scenario: inquiry/taskloop
  requirement: frames.kind-flag
  found: {'enter_frame_flags of an initial task: runtime': any}
- scenario: inquiry/taskloop
  requirement: frames.order
  found: {'enter_frame of level 1 in task_create(ompt_task_explicit|ompt_task_undeferred): below a younger frame': any, 'enter_frame of level 2 in task_create(ompt_task_explicit|ompt_task_undeferred): below a younger frame': any, 'enter_frame of level 2 in the program''s own code: below a younger frame': any, 'enter_frame of level 3 in the program''s own code: below a younger frame': any}
- scenario: inquiry/taskloop
  requirement: parallel.end-arguments
  found:
    'parallel_data of implicit_task(ompt_task_initial) end: N': {0: 1}
- scenario: inquiry/taskloop
  requirement: states.serial-or-parallel
  found:
    'state of the program''s own code: ompt_state_work_parallel': {0: 2, 4: 1}
choices:
  '*':
    scenarios: [entry-points/after-declining, inquiry/hints, inquiry/parallel, inquiry/taskloop, start/log-stderr]
    questions:
      a return address in the runtime: on the stack
      actual_parallelism in implicit_task(ompt_task_implicit) end: any
      actual_parallelism in implicit_task(ompt_task_initial) end: '0'
      count in work(ompt_work_taskloop) end: set
      enter_frame of task_info 0 in flush: any
      enter_frame of task_info 0 in implicit_task(ompt_task_implicit) begin: none
      enter_frame of task_info 0 in implicit_task(ompt_task_initial) end: none
      enter_frame of task_info 0 in lock_destroy(ompt_mutex_lock): any
      enter_frame of task_info 0 in lock_destroy(ompt_mutex_nest_lock): any
      enter_frame of task_info 0 in lock_init(ompt_mutex_lock): any
      enter_frame of task_info 0 in lock_init(ompt_mutex_nest_lock): any
      enter_frame of task_info 0 in masked begin: any
      enter_frame of task_info 0 in masked end: any
      enter_frame of task_info 0 in mutex_acquire(ompt_mutex_critical): any
      enter_frame of task_info 0 in mutex_acquire(ompt_mutex_lock): any
      enter_frame of task_info 0 in mutex_acquire(ompt_mutex_nest_lock): any
      enter_frame of task_info 0 in mutex_acquired(ompt_mutex_critical): any
      enter_frame of task_info 0 in mutex_acquired(ompt_mutex_lock): any
      enter_frame of task_info 0 in mutex_acquired(ompt_mutex_nest_lock): any
      enter_frame of task_info 0 in mutex_released(ompt_mutex_critical): any
      enter_frame of task_info 0 in mutex_released(ompt_mutex_lock): any
      enter_frame of task_info 0 in mutex_released(ompt_mutex_nest_lock): any
      enter_frame of task_info 0 in parallel_begin(ompt_parallel_invoker_runtime|ompt_parallel_team): set
      enter_frame of task_info 0 in sync_region(ompt_sync_region_barrier_explicit) begin: set
      enter_frame of task_info 0 in sync_region(ompt_sync_region_barrier_explicit) end: set
      enter_frame of task_info 0 in sync_region(ompt_sync_region_taskgroup) begin: any
      enter_frame of task_info 0 in sync_region(ompt_sync_region_taskgroup) end: any
      enter_frame of task_info 0 in sync_region_wait(ompt_sync_region_barrier_explicit) begin: set
      enter_frame of task_info 0 in sync_region_wait(ompt_sync_region_barrier_explicit) end: set
      enter_frame of task_info 0 in sync_region_wait(ompt_sync_region_taskgroup) begin: any
      enter_frame of task_info 0 in sync_region_wait(ompt_sync_region_taskgroup) end: any
      enter_frame of task_info 0 in task_create(ompt_task_explicit|ompt_task_undeferred): any
      enter_frame of task_info 0 in task_schedule(ompt_task_complete): none
      enter_frame of task_info 0 in task_schedule(ompt_task_switch): none
      enter_frame of task_info 0 in work(ompt_work_taskloop) begin: any
      enter_frame of task_info 0 in work(ompt_work_taskloop) end: any
      enter_frame of task_info 1 in the program's own code:
        usual: 'NULL'
        but:
          inquiry/parallel: {1: NULL and set, 2: set, 3: set, 4: set, 5: set, 6: NULL and set, 7: set}
          inquiry/taskloop: {1: any, 2: any, 3: any}
      exit_frame of task_info 0 in implicit_task(ompt_task_implicit) begin: none
      exit_frame of task_info 0 in implicit_task(ompt_task_initial) end: none
      exit_frame of task_info 0 in task_schedule(ompt_task_complete): none
      exit_frame of task_info 0 in task_schedule(ompt_task_switch): set
      exit_frame of task_info 0 in the program's own code:
        usual: none
        but:
          inquiry/parallel: {1: none and set, 2: set, 3: set, 4: set, 5: set, 6: none and set, 7: set}
          inquiry/taskloop: {1: none and set, 2: none and set, 3: none and set}
      impl in lock_init(ompt_mutex_lock):
        usual: '2'
        but:
          inquiry/hints: {2: '1'}
      impl in lock_init(ompt_mutex_nest_lock): '2'
      impl in mutex_acquire(ompt_mutex_critical):
        usual: '2'
        but:
          inquiry/hints: {6: '1'}
      impl in mutex_acquire(ompt_mutex_lock):
        usual: '2'
        but:
          inquiry/hints: {2: '1'}
      impl in mutex_acquire(ompt_mutex_nest_lock): '2'
      index in implicit_task(ompt_task_implicit) end:
        usual: 0 and 1
        but:
          inquiry/parallel: {6: 0 and 1 and 2}
      index in implicit_task(ompt_task_initial) end: '1'
      kind in sync_region begin:
        usual: ompt_sync_region_barrier_explicit
        but:
          inquiry/parallel: {1: ompt_sync_region_barrier_implicit_parallel, 6: ompt_sync_region_barrier_implicit_parallel}
          inquiry/taskloop: {1: ompt_sync_region_taskgroup, 3: ompt_sync_region_taskgroup}
      kind in sync_region_wait begin:
        usual: ompt_sync_region_barrier_explicit
        but:
          inquiry/parallel: {1: ompt_sync_region_barrier_implicit_parallel, 6: ompt_sync_region_barrier_implicit_parallel}
          inquiry/taskloop: {1: ompt_sync_region_taskgroup, 3: ompt_sync_region_taskgroup}
      line 1 of the log: '----- START LOGGING OF TOOL REGISTRATION -----'
      line 10 of the log: Continuing search...
      line 11 of the log: 'Opening 4-accepts.so... Success. '
      line 12 of the log: Searching for ompt_start_tool in 4-accepts.so... Success.
      line 13 of the log: Tool was started and is using the OMPT interface.
      line 14 of the log: '----- END LOGGING OF TOOL REGISTRATION -----'
      line 15 of the log: absent
      line 2 of the log: Search for OMP tool in current address space... Failed.
      line 3 of the log: Searching tool libraries...
      line 4 of the log: OMP_TOOL_LIBRARIES = 1-missing.so:2-no-tool.so:3-declines.so:4-accepts.so
      line 5 of the log: 'Opening 1-missing.so... Failed: 1-missing.so: cannot open shared object file: No such file or directory'
      line 6 of the log: 'Opening 2-no-tool.so... Success. '
      line 7 of the log: 'Searching for ompt_start_tool in 2-no-tool.so... Failed: 2-no-tool.so: undefined symbol: ompt_start_tool'
      line 8 of the log: 'Opening 3-declines.so... Success. '
      line 9 of the log: Searching for ompt_start_tool in 3-declines.so... Found but not using the OMPT interface.
      'ompt_enumerate_mutex_impls: the first result': '1'
      'ompt_enumerate_mutex_impls: the result after no implementation': '0'
      'ompt_enumerate_states: the first result': '1'
      'ompt_enumerate_states: the result after no state': '0'
      'ompt_get_callback: the result for no event': '0'
      'ompt_get_callback: the result for thread_begin': '0'
      'ompt_get_parallel_info: the result for level -1': '0'
      'ompt_get_parallel_info: the result for level 0': '0'
      'ompt_get_partition_place_nums: whether it is 0': '1'
      'ompt_get_place_num: whether it is -1': '1'
      'ompt_get_place_proc_ids: the result for place -1': '0'
      'ompt_get_place_proc_ids: the result past the last place': '0'
      'ompt_get_proc_id: whether it is -1': '1'
      'ompt_get_state: the state': '0'
      'ompt_get_task_info: the result for level -1': '0'
      'ompt_get_task_info: the result for level 0': '0'
      'ompt_get_task_memory: the result for block 0': '0'
      'ompt_get_task_memory: the result for block 1': '0'
      'ompt_get_task_memory: the size of block 0': '0'
      'ompt_get_task_memory: whether block 0 has an address': '0'
      'ompt_get_thread_data: whether it is NULL': '1'
      parallel_data in implicit_task(ompt_task_implicit) begin: set
      parallel_data in implicit_task(ompt_task_implicit) end: 'NULL'
      parallel_data in implicit_task(ompt_task_initial) begin: set
      parallel_data in implicit_task(ompt_task_initial) end: any
      parallel_data in sync_region(ompt_sync_region_barrier_explicit) begin: set
      parallel_data in sync_region(ompt_sync_region_barrier_explicit) end: set
      parallel_data in sync_region(ompt_sync_region_barrier_implicit_parallel) begin: set
      parallel_data in sync_region(ompt_sync_region_barrier_implicit_parallel) end: 'NULL'
      parallel_data in sync_region(ompt_sync_region_taskgroup) begin: set
      parallel_data in sync_region(ompt_sync_region_taskgroup) end: set
      parallel_data in sync_region_wait(ompt_sync_region_barrier_explicit) begin: set
      parallel_data in sync_region_wait(ompt_sync_region_barrier_explicit) end: set
      parallel_data in sync_region_wait(ompt_sync_region_barrier_implicit_parallel) begin: set
      parallel_data in sync_region_wait(ompt_sync_region_barrier_implicit_parallel) end: 'NULL'
      parallel_data in sync_region_wait(ompt_sync_region_taskgroup) begin: set
      parallel_data in sync_region_wait(ompt_sync_region_taskgroup) end: set
      signal in exit: 'NULL'
      state in flush: ompt_state_work_parallel
      state in implicit_task(ompt_task_implicit) begin: ompt_state_work_parallel
      state in implicit_task(ompt_task_implicit) end: ompt_state_overhead
      state in implicit_task(ompt_task_initial) begin: ompt_state_overhead
      state in implicit_task(ompt_task_initial) end:
        usual: ompt_state_work_parallel
        but:
          inquiry/hints: {0: ompt_state_work_serial}
      state in lock_destroy(ompt_mutex_lock): ompt_state_work_serial
      state in lock_destroy(ompt_mutex_nest_lock): ompt_state_work_serial
      state in lock_init(ompt_mutex_lock): ompt_state_work_serial
      state in lock_init(ompt_mutex_nest_lock): ompt_state_work_serial
      state in masked begin: ompt_state_work_parallel
      state in masked end: ompt_state_work_parallel
      state in mutex_acquire(ompt_mutex_critical): ompt_state_work_serial
      state in mutex_acquire(ompt_mutex_lock): ompt_state_work_serial
      state in mutex_acquire(ompt_mutex_nest_lock): ompt_state_work_serial
      state in mutex_acquired(ompt_mutex_critical): ompt_state_work_serial
      state in mutex_acquired(ompt_mutex_lock): ompt_state_work_serial
      state in mutex_acquired(ompt_mutex_nest_lock): ompt_state_work_serial
      state in mutex_released(ompt_mutex_critical): ompt_state_work_serial
      state in mutex_released(ompt_mutex_lock): ompt_state_work_serial
      state in mutex_released(ompt_mutex_nest_lock): ompt_state_work_serial
      state in parallel_begin(ompt_parallel_invoker_runtime|ompt_parallel_team): ompt_state_work_serial
      state in parallel_end(ompt_parallel_invoker_runtime|ompt_parallel_team): ompt_state_overhead
      state in sync_region(ompt_sync_region_barrier_explicit) begin:
        usual: ompt_state_work_parallel
        but:
          inquiry/parallel: {8: ompt_state_work_serial}
          inquiry/taskloop: {4: ompt_state_work_serial}
      state in sync_region(ompt_sync_region_barrier_explicit) end: ompt_state_wait_barrier_explicit
      state in sync_region(ompt_sync_region_barrier_implicit_parallel) begin: ompt_state_overhead
      state in sync_region(ompt_sync_region_barrier_implicit_parallel) end: ompt_state_overhead
      state in sync_region(ompt_sync_region_taskgroup) begin: ompt_state_work_serial
      state in sync_region(ompt_sync_region_taskgroup) end: ompt_state_work_serial
      state in sync_region_wait(ompt_sync_region_barrier_explicit) begin:
        usual: ompt_state_work_parallel
        but:
          inquiry/parallel: {8: ompt_state_work_serial}
          inquiry/taskloop: {4: ompt_state_work_serial}
      state in sync_region_wait(ompt_sync_region_barrier_explicit) end: ompt_state_wait_barrier_explicit
      state in sync_region_wait(ompt_sync_region_barrier_implicit_parallel) begin: ompt_state_overhead
      state in sync_region_wait(ompt_sync_region_barrier_implicit_parallel) end: ompt_state_overhead
      state in sync_region_wait(ompt_sync_region_taskgroup) begin: ompt_state_work_serial
      state in sync_region_wait(ompt_sync_region_taskgroup) end: ompt_state_work_serial
      state in task_create(ompt_task_explicit|ompt_task_undeferred): ompt_state_work_serial
      state in task_schedule(ompt_task_complete): ompt_state_work_serial
      state in task_schedule(ompt_task_switch): ompt_state_work_serial
      state in the program's own code:
        usual: ompt_state_work_serial
        but:
          inquiry/parallel: {0: any, 1: ompt_state_work_parallel and ompt_state_work_serial, 2: ompt_state_work_parallel, 3: ompt_state_work_parallel, 4: ompt_state_work_parallel, 5: ompt_state_work_parallel, 6: ompt_state_work_parallel and ompt_state_work_serial, 7: ompt_state_work_parallel, 8: any, 9: any}
          inquiry/taskloop: {0: any, 4: any}
      state in thread_begin(ompt_thread_initial): ompt_state_overhead
      state in thread_begin(ompt_thread_worker): ompt_state_overhead
      state in thread_end:
        usual: ompt_state_work_serial
        but:
          inquiry/parallel: {0: ompt_state_overhead and ompt_state_work_parallel}
          inquiry/taskloop: {0: ompt_state_work_parallel}
      state in work(ompt_work_taskloop) begin: ompt_state_work_serial
      state in work(ompt_work_taskloop) end: ompt_state_work_serial
      task_frame in parallel_begin(ompt_parallel_invoker_runtime|ompt_parallel_team): set
      task_frame in task_create(ompt_task_explicit|ompt_task_undeferred): set
      work_type in work begin: ompt_work_taskloop

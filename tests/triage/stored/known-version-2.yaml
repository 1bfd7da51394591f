version: 2
answers:
  '*': {device_unload: ompt_set_never, target_map: ompt_set_never, target_map_emi: ompt_set_never}
unsupported:
- {scenario: worksharing/scope}
failures:
- scenario: dispatch/static-chunked
  requirement: worksharing.chunks
  found:
    the set of dispatched iterations: {2: 8}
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

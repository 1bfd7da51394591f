# What a tool can see, but the specification leaves to the runtime. No choice is wrong. A gate
# keeps each, for the scenarios that inquire or ask, and reports one that changes.
# Nothing here may depend on the machine, or on the sizes of the runtime's frames.
#
# A record of an inquiry also has the inquiry's `during`, and the `kind` of the event before it.
# `shares_tasks` is true in a scenario where timing decides which thread runs a task, and when.
version: 1
# Only the values that such a list names are told apart. Any other is "set".
words:
  id: {null: "NULL", 0: none}
  zero: {0: "0"}
  frame: {null: "NULL", not set: none, a frame of the program: the program's}
choices:
  - {at: {event: thread_info, during: {not: [task_schedule]}}, of: [state]}
  - {at: {event: thread_info, during: task_schedule, shares_tasks: false}, of: [state]}
  - at:
      event: thread_info
      state: [ompt_state_wait_lock, ompt_state_wait_critical, ompt_state_wait_atomic, ompt_state_wait_ordered]
    of: [wait_id]
    words: zero
  - at: {event: thread_info, during: [parallel_begin, task_create]}
    of: [task_frame]
    words: frame
  - {at: {event: task_info, level: 0, during: [program, implicit_task, parallel_end]}, of: [exit_frame], words: frame}
  - {at: {event: task_info, level: 0, during: {not: [program, task_schedule]}}, of: [enter_frame], words: frame}
  - {at: {event: task_info, during: task_schedule, shares_tasks: false}, of: [exit_frame, enter_frame], words: frame}
  - {at: {event: task_info, level: 1, during: program, shares_tasks: false}, of: [enter_frame], words: frame}
  - at:
      event: [task_info, parallel_info]
      level: 0
      kind: [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_teams]
    of: [parallel_data]
    words: id
  - {at: {event: [task_info, parallel_info], level: 0, kind: ompt_sync_region_barrier_implicit_parallel}, of: [result]}
  - {at: {event: [lock_init, mutex_acquire]}, of: [impl]}
  - {at: {event: [sync_region, sync_region_wait]}, of: [parallel_data], words: id}
  - {at: {event: implicit_task}, of: [parallel_data], words: id}
  - {at: {event: implicit_task, endpoint: ompt_scope_end}, of: [index, actual_parallelism]}
  - {at: {event: task_create, has_dependences: {not: [0]}}, of: [has_dependences]}
  - {at: {event: work, endpoint: ompt_scope_end}, of: [count], words: zero}
  - {at: {event: work, endpoint: ompt_scope_begin}, of: [work_type]}
  - {at: {event: [sync_region, sync_region_wait], endpoint: ompt_scope_begin}, of: [kind]}
  - {at: {event: dependences}, of: [deps]}
  - {at: {event: exit}, of: [signal]}
  - {at: {event: choice}, of: [found]}

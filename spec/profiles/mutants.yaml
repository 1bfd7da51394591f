# The mutants of a valid trace that may be valid too. Every other mutant counts as forbidden.
# `event` selects the event that is damaged; `other` the one it changes places with, or what it
# becomes.
version: 1
allowed:
  - because: whether a dependence is still unfulfilled when a thread looks is a race
    mutations: [drop, repeat]
    event: {event: task_dependence}
  - because: which data operations a construct needs, and in what order, is up to the device
    mutations: [drop, repeat, kind]
    event: {event: target_data_op_emi, endpoint: ompt_scope_beginend}
  - because: the same
    mutations: [reorder]
    event: {event: target_data_op_emi, endpoint: ompt_scope_beginend}
    other: {event: [target_data_op_emi, target_submit_emi], endpoint: ompt_scope_beginend}
  - because: an operation that is one event has an id that nothing else repeats
    mutations: [id]
    arguments: [host_op_id]
    event: {endpoint: ompt_scope_beginend}
  - because: devices start, load, unload and stop when the implementation likes
    mutations: [reorder]
    event: {event: [device_initialize, device_load, device_unload, device_finalize]}
    other: {event: [mark, task_schedule, implicit_task, target_emi]}
  - because: code need not be unloaded, nor a device finalized, before the program ends
    mutations: [drop]
    event: {event: [device_unload, device_finalize]}
  - because: the specification gives count no meaning for distribute
    mutations: [chunk]
    arguments: [count]
    event: {event: work, work_type: ompt_work_distribute}
  - because: a section is identified by any code address
    mutations: [chunk]
    event: {event: dispatch, kind: ompt_dispatch_section}
  - because: a count of 0 at the end means that it is not available
    mutations: [chunk]
    arguments: [count]
    event: {event: work, endpoint: ompt_scope_end, count: [0, 1]}
    other: {count: [0, 1]}
  - because: a task may report a reduction at any point of its construct
    mutations: [reorder]
    event: {event: reduction}
    other: {event: [mark, work, dispatch]}
  - because: a less specific kind is acceptable
    mutations: [kind]
    event: {event: mutex_released, kind: [ompt_mutex_critical, ompt_mutex_ordered, ompt_mutex_atomic]}
    other: {kind: ompt_mutex_lock}

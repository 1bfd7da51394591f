# What the arguments of events mean, and how events relate. Only `check` reads this.
# A runtime's profile says how it spells these things. Schema: schema/meanings.yaml.
version: 1

# What a value stands for. The types do not tell: most are ompt_data_t *, void * or an integer.
roles:
  task:
    is: a task's data
    parameters: [task_data, encountering_task_data, new_task_data, prior_task_data, next_task_data,
                 src_task_data, sink_task_data]
    is_the_tools: true
  region: {is: a region's data, parameters: [parallel_data], is_the_tools: true}
  thread: {is: a thread's data, parameters: [thread_data], is_the_tools: true}
  target task: {is: a target task's data, parameters: [target_task_data], also: [task]}
  target: {is: a target region's data, parameters: [target_data]}
  frames: {is: a task's frames, parameters: [encountering_task_frame]}
  frame address: {is: a frame address, members: [enter_frame, exit_frame]}
  return address: {is: a return address, parameters: [codeptr_ra]}
  wait id: {is: a wait id, parameters: [wait_id]}
  thread number: {is: a thread's number in its team, parameters: [index], only_in_events: true}
  team size:
    {is: a team's size, parameters: [actual_parallelism, requested_parallelism], only_in_events: true}
  hint: {is: a synchronization hint, parameters: [hint], only_in_events: true}
  implementation: {is: a mutex's implementation, parameters: [impl], only_in_events: true}
  thread id: {is: the runtime's own id of a thread, only_in_events: true}
  source location: {is: a source location, only_in_events: true}

# Events whose task_data and parallel_data are those of the current task and its region.
about_the_current_task:
  [ompt_callback_work, ompt_callback_dispatch, ompt_callback_masked, ompt_callback_master,
   ompt_callback_sync_region, ompt_callback_sync_region_wait, ompt_callback_reduction,
   ompt_callback_cancel]

# Parameters that cannot belong to one task.
of_different_tasks:
  - [encountering_task_data, new_task_data]
  - [encountering_task_frame, new_task_data]
  - [prior_task_data, next_task_data]
  - [src_task_data, sink_task_data]

# The last event of an object, after which a tool's writes to its data do not matter.
last_events:
  ompt_callback_parallel_end: [parallel_data]
  ompt_callback_thread_end: [thread_data]
  ompt_callback_implicit_task: [task_data]

# A worker can end its task after the region is gone.
must_be_null:
  - events: [ompt_callback_implicit_task]
    parameter: parallel_data
    when: {endpoint: [ompt_scope_end], flags: [ompt_task_implicit]}
  - events: [ompt_callback_sync_region, ompt_callback_sync_region_wait]
    parameter: parallel_data
    when:
      endpoint: [ompt_scope_end]
      kind: [ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_teams]
# Further kinds that a runtime may give the barrier at a region's end.
may_end_a_region: [ompt_sync_region_barrier, ompt_sync_region_barrier_teams]

# A set of flags has exactly one of each group.
flag_groups:
  - [ompt_cancel_activated, ompt_cancel_detected, ompt_cancel_discarded_task]
  - [ompt_cancel_parallel, ompt_cancel_sections, ompt_cancel_loop, ompt_cancel_taskgroup]
  - [ompt_parallel_invoker_program, ompt_parallel_invoker_runtime]
  - [ompt_parallel_league, ompt_parallel_team]
  - [ompt_task_initial, ompt_task_implicit, ompt_task_explicit, ompt_task_target, ompt_task_taskwait]

# Under a test for the first, only these values of their enum, or of their group of flags, fit.
goes_with:
  ompt_mutex_lock: [ompt_state_wait_lock, ompt_state_wait_mutex]
  ompt_mutex_nest_lock: [ompt_state_wait_lock, ompt_state_wait_mutex]
  ompt_mutex_test_lock: [ompt_state_wait_lock, ompt_state_wait_mutex]
  ompt_mutex_test_nest_lock: [ompt_state_wait_lock, ompt_state_wait_mutex]
  ompt_mutex_critical: [ompt_state_wait_critical, ompt_state_wait_mutex]
  ompt_mutex_atomic: [ompt_state_wait_atomic, ompt_state_wait_mutex]
  ompt_mutex_ordered: [ompt_state_wait_ordered, ompt_state_wait_mutex]
  ompt_sync_region_taskwait: [ompt_state_wait_taskwait]
  ompt_sync_region_taskgroup: [ompt_state_wait_taskgroup]
  ompt_sync_region_barrier_explicit: [ompt_state_wait_barrier_explicit, ompt_state_wait_barrier]
  ompt_sync_region_barrier_implementation: [ompt_state_wait_barrier_implementation, ompt_state_wait_barrier]
  ompt_sync_region_barrier_implicit:
    [ompt_state_wait_barrier_implicit, ompt_state_wait_barrier_implicit_parallel,
     ompt_state_wait_barrier_implicit_workshare, ompt_state_wait_barrier_teams, ompt_state_wait_barrier]
  ompt_sync_region_barrier_implicit_workshare:
    [ompt_state_wait_barrier_implicit_workshare, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier]
  ompt_sync_region_barrier_implicit_parallel:
    [ompt_state_wait_barrier_implicit_parallel, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier]
  ompt_sync_region_barrier_teams:
    [ompt_state_wait_barrier_teams, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier]
  ompt_parallel_league:
    [ompt_task_initial, ompt_sync_region_barrier_teams, ompt_sync_region_barrier_implicit,
     ompt_state_wait_barrier_teams, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier]
  ompt_work_sections: [ompt_dispatch_section]
  ompt_work_distribute: [ompt_dispatch_distribute_chunk, ompt_dispatch_iteration]
  ompt_work_taskloop: [ompt_dispatch_taskloop_chunk, ompt_dispatch_iteration]

wait_states: ompt_state_wait_\w+
# In these, ompt_get_state gives the id of what the thread waits for.
states_with_id:
  [ompt_state_wait_mutex, ompt_state_wait_lock, ompt_state_wait_critical, ompt_state_wait_atomic,
   ompt_state_wait_ordered]

# Kinds that one mutex can have. All its events name one wait id.
one_mutex:
  - [ompt_mutex_lock, ompt_mutex_test_lock]
  - [ompt_mutex_nest_lock, ompt_mutex_test_nest_lock]
  - [ompt_mutex_critical]
  - [ompt_mutex_atomic]
  - [ompt_mutex_ordered]

# Pairs without an endpoint argument. With a kind in `unless`, the second event need not come.
pairs:
  - {begin: ompt_callback_parallel_begin, end: ompt_callback_parallel_end}
  - {begin: ompt_callback_thread_begin, end: ompt_callback_thread_end}
  - begin: ompt_callback_mutex_acquire
    end: ompt_callback_mutex_acquired
    or: [ompt_callback_nest_lock]
    unless: [ompt_mutex_test_lock, ompt_mutex_test_nest_lock]

# In one function, each of these comes before the next. A name is an event without its prefix,
# perhaps with its endpoint, or something that a profile's `deeds` spell.
orders:
  - {section: 6.0 §17.3.1, steps: [sync_region begin, sync_region_wait begin, sync_region_wait end, sync_region end]}
  - {section: 6.0 §17.3.2, steps: [sync_region end, implicit_task end]}
  - {section: 6.0 §12.1, steps: [parallel_begin, implicit_task begin, the region's code, implicit_task end, parallel_end]}
  - {section: 6.0 §14.13, steps: [thread_begin, implicit_task begin]}
  - {section: 6.0 §14.13, steps: [implicit_task end, thread_end]}
  - {section: 6.0 §28.3, steps: [mutex_acquire, taking the mutex, mutex_acquired]}
  - {section: 6.0 §28.4, steps: [releasing the mutex, mutex_released]}
  - {section: 6.0 §17.9.5, steps: [task_create, dependences]}
  - {section: 6.0 §14.1, steps: [task_create, queuing the task]}
  - {section: 6.0 §14.1, steps: [task_create, task_schedule]}
  - {section: 6.0 §13.6, steps: [work begin, dispatch, work end]}
  - {section: 6.0 §7.6.6, steps: [reduction begin, combining, reduction end]}

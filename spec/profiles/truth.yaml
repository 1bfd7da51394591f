# What the truth of a play holds; `exercise --verify` hands it to the user's command.
# A selector may also use the keys of trace/state/tracker.py, and `starts_task` and `stops_task`:
# the explicit task that the thread runs from this event on, or until it.
version: 1

# Each counts the events that it selects, or `adds` up one of their fields.
counts:
  threads: {at: {event: thread_begin}, says: threads of any type}
  parallel_regions:
    {at: {event: parallel_begin}, says: "regions with a `parallel_begin`, leagues among them"}
  leagues: {at: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}, says: "`teams` regions"}
  initial_tasks:
    at: {event: implicit_task, endpoint: &begin ompt_scope_begin, flags: {has: [ompt_task_initial]}}
    says: initial tasks, a league's among them
  implicit_tasks:
    at: &implicit {event: implicit_task, endpoint: *begin, flags: {lacks: [ompt_task_initial]}}
    says: implicit tasks that are not initial
  explicit_tasks:
    at: {event: task_create, flags: {has: [ompt_task_explicit]}}
    says: tasks with `ompt_task_explicit`, whether they run, merge or are discarded
  target_tasks:
    {at: {event: task_create, flags: {has: [ompt_task_target]}}, says: target tasks among those}
  dependences: {at: {event: dependences}, adds: ndeps, says: items that `dependences` lists}
  barriers:
    at: &barrier
      event: sync_region
      endpoint: *begin
      kind: &barriers {not: [ompt_sync_region_taskwait, ompt_sync_region_taskgroup, ompt_sync_region_reduction]}
    says: barriers of any kind, once for each thread
  taskwaits:
    at: &taskwait {event: sync_region, endpoint: *begin, kind: ompt_sync_region_taskwait}
    says: "`taskwait` regions without dependences"
  taskgroups:
    at: &taskgroup {event: sync_region, endpoint: *begin, kind: ompt_sync_region_taskgroup}
    says: "`taskgroup` regions, a taskloop's among them"
  loops:
    at: &loop
      event: work
      endpoint: *begin
      work_type: [ompt_work_loop, ompt_work_loop_static, ompt_work_loop_dynamic, ompt_work_loop_guided,
                  ompt_work_loop_other]
    says: worksharing loops, once for each thread
  sections:
    at: &sections {event: work, endpoint: *begin, work_type: ompt_work_sections}
    says: "`sections` regions, once for each thread"
  singles:
    at: &single {event: work, endpoint: *begin, work_type: ompt_work_single_executor}
    says: "`single` regions, for the thread that runs the block"
  masked: {at: &masked {event: masked, endpoint: *begin}, says: "`masked` regions"}
  locks: {at: {event: lock_init}, says: "locks with a `lock_init`"}
  lock_acquisitions:
    at: {event: mutex_acquired,
         kind: [ompt_mutex_lock, ompt_mutex_test_lock, ompt_mutex_nest_lock, ompt_mutex_test_nest_lock]}
    says: times that a task took a lock which it did not hold
  mutex_acquisitions:
    {at: {event: mutex_acquired}, says: "those, and entries to `critical`, `atomic` and `ordered`"}
  target_regions:
    {at: &target {event: target_emi, endpoint: *begin}, says: device constructs of any kind}
  kernels:
    {at: {event: target_submit_emi, endpoint: &starts [*begin, ompt_scope_beginend]}, says: kernels}
  transfers:
    at: &transfer
      event: target_data_op_emi
      endpoint: *starts
      optype: [ompt_target_data_transfer, ompt_target_data_transfer_to_device,
               ompt_target_data_transfer_from_device]
    says: copies to or from the device
  transferred_bytes: {at: *transfer, adds: bytes, says: their bytes}

# Each adds up the time from an event to the next that has the same values in the fields `by`.
# Without `to`, that is the end of the same kind.
times:
  threads: {from: {event: thread_begin}, to: {event: thread_end}, by: [thread], says: from begin to end}
  parallel_regions:
    {from: {event: parallel_begin}, to: {event: parallel_end}, by: [parallel_data], says: from begin to end}
  implicit_tasks: {from: *implicit, by: [task_data], says: from begin to end}
  explicit_tasks:
    from: {event: task_schedule, starts_task: {not: [null]}}
    to: {event: task_schedule, stops_task: {not: [null]}}
    by: [thread]
    says: from each switch to the task until the next switch away from it
  barriers: {from: *barrier, by: [task_data], says: from begin to end}
  barrier_waits:
    from: {event: sync_region_wait, endpoint: *begin, kind: *barriers}
    by: [task_data]
    says: from begin to end of `sync_region_wait` in a barrier
  taskwaits: {from: *taskwait, by: [task_data], says: from begin to end}
  taskgroups: {from: *taskgroup, by: [task_data], says: from begin to end}
  loops: {from: *loop, by: [task_data], says: from begin to end}
  sections: {from: *sections, by: [task_data], says: from begin to end}
  singles: {from: *single, by: [task_data], says: from begin to end}
  masked: {from: *masked, by: [task_data], says: from begin to end}
  mutex_waits:
    from: {event: mutex_acquire}
    to: {event: mutex_acquired}
    by: [thread, wait_id]
    says: from the `mutex_acquire` that succeeds to its `mutex_acquired`
  mutex_holds:
    from: {event: mutex_acquired}
    to: {event: mutex_released}
    by: [owner, wait_id]
    says: from `mutex_acquired` to the same holder's `mutex_released`
  target_regions: {from: *target, by: [target_data], says: from begin to end}

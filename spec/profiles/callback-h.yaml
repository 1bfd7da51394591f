# How LLVM's openmp/runtime/test/ompt/callback.h spells events, after `ompt_event_`.
# Where two names stand for one event, the current one comes first.
version: 1

# What it registers. It prints only refusals, so the rest are taken to be ompt_set_always,
# except those that older copies of the file do not register at all.
callbacks:
  thread_begin: ompt_set_always
  thread_end: ompt_set_always
  parallel_begin: ompt_set_always
  parallel_end: ompt_set_always
  implicit_task: ompt_set_always
  task_create: ompt_set_always
  task_schedule: ompt_set_always
  dependences: ompt_set_always
  task_dependence: ompt_set_always
  work: ompt_set_always
  masked: ompt_set_always
  sync_region: ompt_set_always
  sync_region_wait: ompt_set_always
  lock_init: ompt_set_always
  lock_destroy: ompt_set_always
  mutex_acquire: ompt_set_always
  mutex_acquired: ompt_set_always
  mutex_released: ompt_set_always
  nest_lock: ompt_set_always
  flush: ompt_set_always
  cancel: ompt_set_always
  control_tool: ompt_set_always
  reduction: ompt_set_sometimes_paired
  dispatch: ompt_set_sometimes
  error: ompt_set_sometimes
renamed: {master: masked}
shutdown: runtime_shutdown
derived: [task_end]

events:
  - event: thread_begin
    names: {thread_begin: {}}
    fields: {thread_type: thread_type, thread_id: thread_data}
  - event: thread_end
    names: {thread_end: {}}
    fields: {thread_id: thread_data}
  - event: parallel_begin
    names: {parallel_begin: {flags: [ompt_parallel_team]}}
    fields:
      parent_task_id: encountering_task_data
      parallel_id: parallel_data
      requested_team_size: requested_parallelism
  - event: parallel_end
    names: {parallel_end: {flags: [ompt_parallel_team]}}
    fields: {parallel_id: parallel_data, task_id: encountering_task_data}
  # It gives a league a new id at the begin of each initial task, so that id tells nothing.
  - event: parallel_begin
    names: {teams_begin: &league {flags: [ompt_parallel_league], parallel_data: null}}
    fields: {parent_task_id: encountering_task_data, requested_num_teams: requested_parallelism}
  - event: parallel_end
    names: {teams_end: *league}
    fields: {task_id: encountering_task_data}
  - event: implicit_task
    paired: true
    names: {implicit_task: {flags: [ompt_task_implicit]}}
    fields: {parallel_id: parallel_data, task_id: task_data, team_size: actual_parallelism, thread_num: index}
  - event: implicit_task
    paired: true
    names: {initial_task: {flags: [ompt_task_initial], parallel_data: null}}
    fields: {task_id: task_data, actual_parallelism: actual_parallelism, index: index}
  - event: task_create
    names: {task_create: {}}
    fields:
      parent_task_id: encountering_task_data
      new_task_id: new_task_data
      task_type: flags
      has_dependences: has_dependences
  - event: task_schedule
    names: {task_schedule: {}}
    fields:
      first_task_id: prior_task_data
      second_task_id: next_task_data
      prior_task_status: prior_task_status
  - event: dependences
    names: {dependences: {}, task_dependences: {}}
    fields: {task_id: task_data, ndeps: ndeps}
  - event: task_dependence
    names: {task_dependence_pair: {}}
    fields: {first_task_id: src_task_data, second_task_id: sink_task_data}
  - event: work
    paired: true
    names:
      loop: {work_type: ompt_work_loop}
      loop_static: {work_type: ompt_work_loop_static}
      loop_dynamic: {work_type: ompt_work_loop_dynamic}
      loop_guided: {work_type: ompt_work_loop_guided}
      loop_other: {work_type: ompt_work_loop_other}
      sections: {work_type: ompt_work_sections}
      single_in_block: {work_type: ompt_work_single_executor}
      single_others: {work_type: ompt_work_single_other}
      workshare: {work_type: ompt_work_workshare}
      distribute: {work_type: ompt_work_distribute}
      taskloop: {work_type: ompt_work_taskloop}
      scope: {work_type: ompt_work_scope}
      workdistribute: {work_type: ompt_work_workdistribute}
    fields: {parallel_id: parallel_data, task_id: task_data, parent_task_id: task_data, count: count}
  - event: dispatch
    names:
      ws_loop_chunk_begin: {kind: ompt_dispatch_ws_loop_chunk}
      taskloop_chunk_begin: {kind: ompt_dispatch_taskloop_chunk}
      distribute_chunk_begin: {kind: ompt_dispatch_distribute_chunk}
    fields:
      parallel_id: parallel_data
      task_id: task_data
      chunk_start: start
      chunk_iterations: iterations
  - event: dispatch
    names: {section_begin: {kind: ompt_dispatch_section}}
    fields: &bound {parallel_id: parallel_data, task_id: task_data}
  - event: masked
    paired: true
    names: {masked: {}, master: {}}
    fields: *bound
  - event: sync_region
    paired: true
    names: &sync
      barrier: {kind: ompt_sync_region_barrier}
      barrier_implicit: {kind: ompt_sync_region_barrier_implicit}
      barrier_explicit: {kind: ompt_sync_region_barrier_explicit}
      barrier_implementation: {kind: ompt_sync_region_barrier_implementation}
      barrier_implicit_workshare: {kind: ompt_sync_region_barrier_implicit_workshare}
      barrier_implicit_parallel: {kind: ompt_sync_region_barrier_implicit_parallel}
      barrier_teams: {kind: ompt_sync_region_barrier_teams}
      taskwait: {kind: ompt_sync_region_taskwait}
      taskgroup: {kind: ompt_sync_region_taskgroup}
    fields: *bound
  - event: sync_region_wait
    paired: true
    prefix: wait_
    names: *sync
    fields: *bound
  - event: reduction
    paired: true
    names: {reduction: {kind: ompt_sync_region_reduction}}
    fields: *bound
  - event: lock_init
    names:
      init_lock: {kind: ompt_mutex_lock}
      init_nest_lock: {kind: ompt_mutex_nest_lock}
    fields: &awaited {wait_id: wait_id}
  - event: lock_destroy
    names:
      destroy_lock: {kind: ompt_mutex_lock}
      destroy_nest_lock: {kind: ompt_mutex_nest_lock}
    fields: *awaited
  - event: mutex_acquire
    names:
      wait_lock: {kind: ompt_mutex_lock}
      wait_test_lock: {kind: ompt_mutex_test_lock}
      wait_nest_lock: {kind: ompt_mutex_nest_lock}
      wait_test_nest_lock: {kind: ompt_mutex_test_nest_lock}
      wait_critical: {kind: ompt_mutex_critical}
      wait_atomic: {kind: ompt_mutex_atomic}
      wait_ordered: {kind: ompt_mutex_ordered}
    fields: *awaited
  - event: mutex_acquired
    names:
      acquired_lock: {kind: ompt_mutex_lock}
      acquired_test_lock: {kind: ompt_mutex_test_lock}
      acquired_nest_lock_first: {kind: ompt_mutex_nest_lock}
      acquired_test_nest_lock_first: {kind: ompt_mutex_test_nest_lock}
      acquired_critical: {kind: ompt_mutex_critical}
      acquired_atomic: {kind: ompt_mutex_atomic}
      acquired_ordered: {kind: ompt_mutex_ordered}
    fields: *awaited
  - event: mutex_released
    names:
      release_lock: {kind: ompt_mutex_lock}
      release_nest_lock_last: {kind: ompt_mutex_nest_lock}
      release_critical: {kind: ompt_mutex_critical}
      release_atomic: {kind: ompt_mutex_atomic}
      release_ordered: {kind: ompt_mutex_ordered}
    fields: *awaited
  - event: nest_lock
    names:
      acquired_nest_lock_next: {endpoint: ompt_scope_begin}
      release_nest_lock_prev: {endpoint: ompt_scope_end}
    fields: *awaited
  - event: flush
    names: {flush: {}}
    fields: {}
  - event: cancel
    names: {cancel: {}}
    fields: {task_data: task_data, task_id: task_data, flags: flags}
  - event: control_tool
    names: {control_tool: {}}
    fields: {command: command, modifier: modifier}
  - event: error
    names: {runtime_error: {}}
    fields: {severity: severity}

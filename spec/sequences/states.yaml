# The text calls a state an approximation. Only a state that lasts, and that names another
# activity altogether, is an error.
version: 1
requirements:
  - id: states.listed
    says: a thread's state is one that ompt_enumerate_states gives
    section: "36.13"
    inquiry: {check: state_listed}
  - id: states.working
    says: a thread that runs the program's code is in a state of work
    section: "33.31"
    inquiry: {check: working}
  - id: states.serial-or-parallel
    says: work is parallel inside a parallel region, and serial outside all of them
    section: "33.31"
    severity: note
    inquiry: {check: serial_or_parallel}
  - id: states.wait-over
    says: a profiler counts a thread as waiting for as long as its state says so
    section: "33.31"
    severity: note
    inquiry:
      check: not_waiting
      during: [parallel_begin, parallel_end, task_create, work, dispatch, masked, lock_init,
               lock_destroy, mutex_released, flush]
  - id: states.waiting
    says: a thread that stands waiting is in a wait state
    section: "33.31"
    tested_by: [{inquire: true, kind: sample}]
    covers: ["36.13"]
    inquiry:
      check: waiting
      states: &exact
        ompt_mutex_lock:
          [ompt_state_wait_lock, ompt_state_wait_mutex, ompt_state_wait_critical,
           ompt_state_wait_atomic, ompt_state_wait_ordered]
        ompt_mutex_nest_lock: [ompt_state_wait_lock, ompt_state_wait_mutex]
        ompt_mutex_critical: [ompt_state_wait_critical, ompt_state_wait_mutex]
        ompt_mutex_atomic: [ompt_state_wait_atomic, ompt_state_wait_mutex]
        ompt_mutex_ordered: [ompt_state_wait_ordered, ompt_state_wait_mutex]
        ompt_sync_region_taskwait: [ompt_state_wait_taskwait]
        ompt_sync_region_taskgroup: [ompt_state_wait_taskgroup]
        ompt_sync_region_barrier_explicit: [ompt_state_wait_barrier_explicit, ompt_state_wait_barrier]
        ompt_sync_region_barrier_implementation: [ompt_state_wait_barrier_implementation, ompt_state_wait_barrier]
        ompt_sync_region_barrier_implicit_workshare:
          [ompt_state_wait_barrier_implicit_workshare, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier]
        # A worker may report the end of these two when it is next needed, and be idle until then.
        ompt_sync_region_barrier_implicit_parallel:
          [ompt_state_wait_barrier_implicit_parallel, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier, ompt_state_idle]
        ompt_sync_region_barrier_teams:
          [ompt_state_wait_barrier_teams, ompt_state_wait_barrier_implicit, ompt_state_wait_barrier, ompt_state_idle]
        ompt_sync_region_barrier_implicit: &any_implicit
          [ompt_state_wait_barrier_implicit, ompt_state_wait_barrier, ompt_state_wait_barrier_implicit_parallel,
           ompt_state_wait_barrier_implicit_workshare, ompt_state_idle]
        ompt_sync_region_barrier: *any_implicit
  - id: states.specific-wait
    says: a thread that stands waiting is in the wait state for what it waits for
    section: "33.31"
    tested_by: [{inquire: true, kind: sample}]
    severity: warning
    inquiry: {check: waiting, other_wait: true, states: *exact}
  - id: states.wait-id
    says: a thread that waits for a mutex has a wait id
    section: "36.13"
    tested_by: [{inquire: true, kind: sample}]
    covers: ["33.40"]
    inquiry:
      check: wait_id
      states: &mutex_waits
        [ompt_state_wait_lock, ompt_state_wait_critical, ompt_state_wait_atomic, ompt_state_wait_ordered]
  - id: states.same-wait-id
    says: with another wait id than mutex_acquire had, a tool cannot tell who holds the mutex
    section: "33.40"
    tested_by: [{inquire: true, kind: sample}]
    severity: note
    inquiry: {check: wait_id, as_in_event: true, states: *mutex_waits}

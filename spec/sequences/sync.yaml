version: 1
requirements:
  - id: sync.pairs
    says: a barrier or taskwait region begins and ends in one task, with one kind
    section: "34.7.4"
    bracket:
      begin: {event: sync_region, endpoint: ompt_scope_begin, kind: &plain {not: [ompt_sync_region_taskgroup]}}
      end: {event: sync_region, endpoint: ompt_scope_end, kind: *plain}
      agree: [kind]
  - id: sync.taskgroup-pairs
    says: a taskgroup region begins and ends in one task
    section: "17.4"
    bracket:
      may_move: true
      begin: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}
      end: {event: sync_region, endpoint: ompt_scope_end, kind: ompt_sync_region_taskgroup}
  - id: sync.wait-pairs
    says: a waiting interval begins and ends in one task, with one kind
    section: "34.7.5"
    bracket:
      begin: {event: sync_region_wait, endpoint: ompt_scope_begin}
      end: {event: sync_region_wait, endpoint: ompt_scope_end}
      agree: [kind]
  - id: sync.wait-inside
    says: a wait lies inside its barrier or taskwait region, and has its kind
    section: "34.7.5"
    nesting:
      at: [{event: sync_region_wait, endpoint: ompt_scope_begin, kind: *plain}]
      inside: [sync.pairs]
      agree: [kind]
  - id: sync.taskgroup-wait-inside
    says: a taskgroup's wait lies inside its region
    section: "17.4"
    nesting:
      may_move: true
      at: [{event: sync_region_wait, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}]
      inside: [sync.taskgroup-pairs]
  - id: sync.binding
    says: sync_region, sync_region_wait and reduction name the current task and region
    section: "34.7.3"
    values:
      - at: {event: [sync_region, sync_region_wait, reduction]}
        argument: task_data
        equals: current_task
        rule: wrong-binding
      - at:
          event: [sync_region, sync_region_wait, reduction]
          kind:
            not: &closing
              [ompt_sync_region_barrier, ompt_sync_region_barrier_implicit,
               ompt_sync_region_barrier_implicit_parallel, ompt_sync_region_barrier_teams]
        argument: parallel_data
        equals: current_parallel
        rule: wrong-binding
      - at: {event: [sync_region, sync_region_wait], kind: *closing}
        argument: parallel_data
        equals: current_parallel
        or: [null]
        rule: wrong-binding
  - id: sync.closing-barrier-end
    says: parallel_data is NULL at the end of the barrier that closes a parallel region
    section: "34.7.4"
    values:
      - at: {event: sync_region, endpoint: ompt_scope_end, kind: ompt_sync_region_barrier_implicit_parallel}
        argument: parallel_data
        is: null
  - id: sync.barrier-holds
    says: no thread ends a barrier before every thread of the team has begun it
    section: "17.3.1"
    across_threads: true
    coverage:
      waits: true
      open:
        event: sync_region
        endpoint: ompt_scope_begin
        kind: &barriers
          [ompt_sync_region_barrier, ompt_sync_region_barrier_implicit,
           ompt_sync_region_barrier_explicit, ompt_sync_region_barrier_implicit_workshare,
           ompt_sync_region_barrier_implicit_parallel]
      close: {event: sync_region, endpoint: ompt_scope_end, kind: *barriers}
  - id: sync.prompt-end
    says: a worker that ends its closing barrier only when it is next needed makes serial time count as waiting
    section: "36.14"
    severity: note
    across_threads: true
    tested_by: []
    lateness:
      at:
        event: sync_region
        endpoint: ompt_scope_end
        kind: *closing
      seconds: 0.25
  - id: sync.barrier
    says: each thread that meets a barrier construct reports an explicit barrier
    section: "17.3.1"
  - id: sync.workshare-barrier
    says: a worksharing construct without nowait reports one implicit barrier
    section: "17.3.2"
  - id: sync.parallel-barrier
    says: each thread reports the implicit barrier at the end of a parallel region
    section: "17.3.2"
  - id: sync.lone-barrier
    says: a team of one thread reports the implicit barrier at the end of its region
    section: "17.3.2"
    pedantic: true
  - id: sync.extra-barrier
    says: a barrier that the implementation adds has the kind ompt_sync_region_barrier_implementation
    section: "17.3.2"
  - id: sync.taskwait
    says: a taskwait construct reports a taskwait region, from OpenMP 5.1 on only without depend clauses
    section: "17.5"
  - id: sync.taskgroup
    says: a taskgroup, or a taskloop without nogroup, reports a taskgroup region
    section: "17.4"

patterns:
  # A region has any number of waiting intervals.
  waits:
    sequence:
      - repeat:
          - {expect: {event: sync_region_wait, endpoint: ompt_scope_begin, kind: $kind}}
          - {expect: {event: sync_region_wait, endpoint: ompt_scope_end, kind: $kind}}
  sync_region:
    sequence:
      - {expect: {event: sync_region, endpoint: ompt_scope_begin, kind: $kind}}
      - {use: waits}
      - {expect: {event: sync_region, endpoint: ompt_scope_end, kind: $kind}}
  extra_barriers:
    sequence:
      - repeat: [{deviation: [{use: sync_region}], by: sync.extra-barrier}]
  barrier:
    let:
      explicit:
        - {is: ompt_sync_region_barrier_explicit}
        - {is: ompt_sync_region_barrier, until: "5.1"}
    sequence:
      - {use: sync_region, with: {kind: $explicit}, by: sync.barrier}
      - {use: extra_barriers, with: {kind: $explicit}}
  taskgroup:
    ambient_from: reduction
    sequence:
      - {expect: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}, by: sync.taskgroup}
      - body
      - {use: taskgroup_end, by: sync.taskgroup}
  taskgroup_end:
    sequence:
      - {use: waits, with: {kind: ompt_sync_region_taskgroup}}
      - {expect: {event: sync_region, endpoint: ompt_scope_end, kind: ompt_sync_region_taskgroup}}

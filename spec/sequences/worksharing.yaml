version: 1
requirements:
  - id: worksharing.pairs
    says: a work region begins and ends in one task, with one work_type
    section: "34.4.1"
    bracket:
      begin: {event: work, endpoint: ompt_scope_begin, work_type: {not: [ompt_work_taskloop, ompt_work_distribute]}}
      end: {event: work, endpoint: ompt_scope_end, work_type: {not: [ompt_work_taskloop, ompt_work_distribute]}}
      agree: [work_type]
  - id: worksharing.distribute-pairs
    says: a distribute region begins and ends in one task
    section: "13.7"
    bracket:
      begin: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_distribute}
      end: {event: work, endpoint: ompt_scope_end, work_type: ompt_work_distribute}
  - id: worksharing.not-nested
    says: a task ends one worksharing region before the next, or before a barrier construct
    section: "19.1"
    nesting:
      at:
        - event: work
          endpoint: ompt_scope_begin
          work_type: &shared
            [ompt_work_loop, ompt_work_loop_static, ompt_work_loop_dynamic, ompt_work_loop_guided,
             ompt_work_loop_other, ompt_work_sections, ompt_work_single_executor,
             ompt_work_single_other, ompt_work_scope]
        - event: sync_region
          endpoint: ompt_scope_begin
          kind: [ompt_sync_region_barrier_explicit, ompt_sync_region_barrier_implicit_parallel]
      outside: [worksharing.pairs, parallel.masked-pairs]
      lost_end: true
  - id: worksharing.binding
    says: work, dispatch and masked name the current task and the current region
    section: "34"
    values:
      - {at: &bound {event: [work, dispatch, masked]}, argument: task_data, equals: current_task, rule: wrong-binding}
      - {at: *bound, argument: parallel_data, equals: current_parallel, rule: wrong-binding}
  - id: worksharing.count
    says: count is the number of iterations or sections, 1 for single, and may be 0 at the end
    section: "34.4.1"
    values:
      - at: {event: work, endpoint: ompt_scope_begin, work_type: &once [ompt_work_single_executor, ompt_work_single_other, ompt_work_scope]}
        argument: count
        is: 1
      - {at: {event: work, endpoint: ompt_scope_end, work_type: *once}, argument: count, is: [0, 1]}
  - id: worksharing.dispatch-inside
    says: chunks and sections are dispatched inside their work region
    section: "34.4.2"
    nesting:
      at:
        - {event: dispatch, kind: [ompt_dispatch_ws_loop_chunk, ompt_dispatch_section, ompt_dispatch_distribute_chunk]}
      inside: [worksharing.pairs, worksharing.distribute-pairs]
  - id: worksharing.chunks
    says: each chunk or iteration of a loop is dispatched once, by the thread that runs it
    section: "13.6"
    across_threads: true
    coverage:
      unit: iterations
      open:
        event: work
        endpoint: ompt_scope_begin
        work_type: &loops [ompt_work_loop, ompt_work_loop_static, ompt_work_loop_dynamic, ompt_work_loop_guided, ompt_work_loop_other]
      parts:
        - {at: {event: dispatch, kind: ompt_dispatch_ws_loop_chunk}, start: start, length: iterations}
        - {at: {event: dispatch, kind: ompt_dispatch_iteration}, start: instance}
      close: {event: work, endpoint: ompt_scope_end, work_type: *loops}
      size: count
      agree: [count]
      cancelled_by: {event: cancel, flags: {has: [ompt_cancel_loop]}}
  - id: worksharing.section-dispatch
    says: each section is dispatched once, by the thread that runs it
    section: "13.3.1"
    across_threads: true
    coverage:
      unit: sections
      open: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_sections}
      parts: [{at: {event: dispatch, kind: ompt_dispatch_section}}]
      close: {event: work, endpoint: ompt_scope_end, work_type: ompt_work_sections}
      size: count
      agree: [count]
      cancelled_by: {event: cancel, flags: {has: [ompt_cancel_sections]}}
  - id: worksharing.one-executor
    says: one thread of the team is the executor of a single region
    section: "13.1"
    across_threads: true
    coverage:
      unit: executors
      open: {event: work, endpoint: ompt_scope_begin, work_type: &single [ompt_work_single_executor, ompt_work_single_other]}
      parts: [{at: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_single_executor}}]
      close: {event: work, endpoint: ompt_scope_end, work_type: *single}
      size: 1
  - id: worksharing.loop
    says: each thread that meets a worksharing loop dispatches work around its share
    section: "13.6"
  - id: worksharing.schedule-kind
    says: a loop's work_type is its schedule, or ompt_work_loop
    section: "13.6"
    # A runtime may run a guided loop of one thread as a static one, and say so.
    pedantic: true
  - id: worksharing.sections
    says: each thread that meets a sections construct dispatches work around its share
    section: "13.3"
  - id: worksharing.single
    says: each thread that meets a single construct dispatches work, as executor or as other
    section: "13.1"
  - id: worksharing.distribute
    says: each initial task that meets a distribute construct dispatches work around its share
    section: "13.7"
  - id: worksharing.distribute-chunks
    says: each chunk of a distribute loop is dispatched once, by the team that runs it
    section: "13.7"
    since: "5.2"
  - id: worksharing.scope
    says: each thread that meets a scope construct dispatches work around the region
    section: "13.2"
    since: "5.1"
  - id: worksharing.workshare
    says: each thread that meets a workshare construct dispatches work around its share
    section: "13.4"
  - id: worksharing.distribute-count
    says: with another count than the loop's iterations, a tool cannot tell a team's share
    section: "34.4.1"
    severity: note
  - id: worksharing.reduction-pairs
    says: a reduction interval begins and ends in one task
    section: "7.6.6"
    bracket:
      begin: {event: reduction, endpoint: ompt_scope_begin}
      end: {event: reduction, endpoint: ompt_scope_end}
  - id: worksharing.reduction-kind
    says: reduction, and no other callback, has the kind ompt_sync_region_reduction
    section: "7.6.6"
    values:
      - {at: {event: reduction}, argument: kind, is: ompt_sync_region_reduction}
      - {at: {event: [sync_region, sync_region_wait]}, argument: kind, is: {not: [ompt_sync_region_reduction]}}
  - id: worksharing.reduction-unbroken
    says: a reduction interval holds no task scheduling point
    section: "7.6.6"
    nesting:
      at: [{event: task_schedule}, {event: task_create}, {event: sync_region}, {event: sync_region_wait}]
      outside: [worksharing.reduction-pairs]
  - id: worksharing.reduction
    says: a task dispatches reduction around the loads and stores that combine a reduction
    section: "7.6.6"
    tested_by: [{reduction: true}]

patterns:
  reduction:
    sequence: []
    ambient:
      - {event: reduction}
      # An implementation may combine under a mutex of its own.
      - {event: [mutex_acquire, mutex_acquired, mutex_released], kind: [ompt_mutex_atomic, ompt_mutex_critical]}
  # The barrier is the region's last act, so it may stand on either side of the work's end.
  work_end:
    let:
      barrier:
        - {is: ompt_sync_region_barrier_implicit_workshare}
        - {is: ompt_sync_region_barrier_implicit, until: "5.1"}
        - {is: ompt_sync_region_barrier, until: "5.1"}
    sequence:
      - when: {nowait: true}
        expect: &end {event: work, endpoint: ompt_scope_end, work_type: $work_type}
        also: &count [{by: worksharing.count, count: [0, $count]}]
      - when: {nowait: false}
        choice:
          - - {expect: *end, also: *count}
            - &barrier {use: sync_region, with: {kind: $barrier}, by: sync.workshare-barrier}
          - [*barrier, {expect: *end, also: *count}]
      - {use: extra_barriers, with: {kind: $barrier}}
  loop:
    let:
      any_loop: [{is: *loops}]
      schedule_kind:
        - {is: ompt_work_loop}
        - {is: ompt_work_loop_static, when: {schedule: static}}
        - {is: ompt_work_loop_dynamic, when: {schedule: dynamic}}
        - {is: ompt_work_loop_guided, when: {schedule: guided}}
        - {is: *loops, when: {schedule: [auto, runtime, null]}}
    ambient_from: reduction
    sequence:
      - expect: {event: work, endpoint: ompt_scope_begin, work_type: $any_loop}
        by: worksharing.loop
        also:
          - {by: worksharing.count, count: $count}
          - {by: worksharing.schedule-kind, work_type: $schedule_kind}
      - repeat:
          - choice:
              - [body]
              - - expect: {event: dispatch, kind: [ompt_dispatch_ws_loop_chunk, ompt_dispatch_iteration]}
                  by: worksharing.chunks
      - {use: work_end, with: {work_type: $any_loop}, by: worksharing.loop}
  sections:
    ambient_from: reduction
    sequence:
      - expect: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_sections}
        by: worksharing.sections
        also: [{by: worksharing.count, count: $count}]
      - repeat:
          - {expect: {event: dispatch, kind: ompt_dispatch_section}, by: worksharing.section-dispatch}
          - body
      - {use: work_end, with: {work_type: ompt_work_sections}, by: worksharing.sections}
  single:
    let:
      role:
        - {is: ompt_work_single_executor, when: {ran: true}}
        - {is: ompt_work_single_other, when: {ran: false}}
    sequence:
      - {expect: {event: work, endpoint: ompt_scope_begin, work_type: $role}, by: worksharing.single}
      - {when: {ran: true}, optional: [body]}
      - {use: work_end, with: {work_type: $role, count: 1}, by: worksharing.single}
  scope:
    sequence:
      - {expect: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_scope}, by: worksharing.scope}
      - body
      - {use: work_end, with: {work_type: ompt_work_scope, count: 1}, by: worksharing.scope}
  workshare:
    sequence:
      - {expect: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_workshare}, by: worksharing.workshare}
      - {use: work_end, with: {work_type: ompt_work_workshare, count: [1, $elements]}, by: worksharing.workshare}
  distribute:
    sequence:
      - expect: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_distribute}
        by: worksharing.distribute
        also: [{by: worksharing.distribute-count, count: $count}]
      - repeat:
          - choice:
              - [body]
              - [{expect: {event: dispatch, kind: ompt_dispatch_distribute_chunk}, by: worksharing.distribute-chunks}]
      - expect: {event: work, endpoint: ompt_scope_end, work_type: ompt_work_distribute}
        by: worksharing.distribute

version: 1
requirements:
  - id: parallel.pairs
    says: the thread that begins a parallel or teams region ends it, with the same arguments
    section: "12.1"
    bracket:
      per: thread
      begin: {event: parallel_begin}
      end: {event: parallel_end}
      agree: [parallel_data, encountering_task_data, flags]
  - id: parallel.implicit-task-pairs
    says: an implicit or initial task begins and ends on one thread
    section: "34.5.3"
    bracket:
      per: thread
      begin: {event: implicit_task, endpoint: ompt_scope_begin}
      end: {event: implicit_task, endpoint: ompt_scope_end}
      agree: [task_data, flags]
  - id: parallel.end-index
    says: the index at an implicit task's end is its thread or team number
    section: "34.5.3"
    pedantic: true
  - id: parallel.lifetime
    says: implicit tasks begin while their region is active
    section: "12.1"
    across_threads: true
    lifetime:
      of: region
      absent: not begun or already ended
      transitions:
        - {at: {event: parallel_begin}, key: [parallel_data], from: [absent], to: active}
        - at: {event: implicit_task, endpoint: ompt_scope_begin, flags: {lacks: [ompt_task_initial]}}
          key: [parallel_data]
          from: [active]
        - {at: {event: parallel_end}, key: [parallel_data], from: [active], to: absent}
  - id: parallel.members
    says: each thread number of a team begins one implicit task
    section: "34.5.3"
    across_threads: true
    coverage:
      per: region
      unit: thread numbers
      open: {event: parallel_begin, flags: {has: [ompt_parallel_team]}}
      parts: [{at: {event: implicit_task, endpoint: ompt_scope_begin}, start: index}]
      close: {event: parallel_end, flags: {has: [ompt_parallel_team]}}
      size: team
  - id: parallel.arguments
    says: a region is a team or a league, and its tasks are numbered from 0
    section: "34.3.1"
    values:
      - at: {event: [parallel_begin, parallel_end]}
        argument: flags
        is: {one_of: [ompt_parallel_team, ompt_parallel_league]}
      - {at: {event: implicit_task}, argument: flags, is: {any_of: [ompt_task_initial, ompt_task_implicit]}}
      - at: {event: implicit_task, endpoint: ompt_scope_begin, flags: {lacks: [ompt_task_initial]}}
        argument: index
        below: actual_parallelism
      - {at: {event: implicit_task}, argument: endpoint, is: [ompt_scope_begin, ompt_scope_end]}
  - id: parallel.encountering-task
    says: parallel_begin and parallel_end name the task that meets the construct
    section: "12.1"
    values:
      - at: {event: [parallel_begin, parallel_end]}
        argument: encountering_task_data
        equals: current_task
        rule: wrong-binding
  - id: parallel.end-arguments
    says: at the end of an implicit or initial task, parallel_data is NULL and actual_parallelism 0
    section: "34.5.3"
    pedantic: true
    values:
      - {at: &end {event: implicit_task, endpoint: ompt_scope_end}, argument: parallel_data, is: null}
      - {at: *end, argument: actual_parallelism, is: 0}
  - id: parallel.region
    says: a parallel construct dispatches parallel_begin and parallel_end around its implicit tasks
    section: "12.1"
  - id: parallel.requested
    says: requested_parallelism is the number of threads or teams that the program asked for
    section: "34.3.1"
  - id: parallel.implicit-task
    says: each thread of a team reports its implicit task, with the team's size and its own number
    section: "34.5.3"
  - id: parallel.initial-task
    says: the program's initial task is reported with actual_parallelism 1 and index 1
    section: "34.5.3"
  - id: parallel.league
    says: a teams construct reports a league, and an initial task for each team
    section: "12.2"
  - id: parallel.league-region
    says: the initial task of a team begins with the parallel_data of its league
    section: "34"
    covers: ["12.2", "34.5.3"]
    values:
      - at: {event: implicit_task, endpoint: ompt_scope_begin}
        argument: parallel_data
        equals: starting_league
        rule: wrong-binding
  - id: parallel.league-only
    says: a parallel region that the program lacks, around a team's code, shows up in a profile
    # §1.4 lets a tool see how an implementation differs from the abstract model.
    section: "12.2"
    covers: ["1.4"]
    severity: note
    # A region that the program asks for has a return address, on runtimes that give any.
    values:
      - at: {event: parallel_begin, flags: {has: [ompt_parallel_team]}}
        within: league
        argument: codeptr_ra
        is: {not: [null]}
        rule: unexpected-event
        problem: wrapper
  - id: parallel.league-implicit-flag
    says: the initial tasks of a league also have ompt_task_implicit
    section: "12.2"
    since: "6.0"
  - id: parallel.masked-pairs
    says: a masked region begins and ends in one task
    section: "12.5"
    bracket:
      begin: {event: masked, endpoint: ompt_scope_begin}
      end: {event: masked, endpoint: ompt_scope_end}
  - id: parallel.masked
    says: the thread that runs a masked region dispatches masked around it
    section: "12.5"

patterns:
  initial_task:
    sequence:
      - expect: {event: implicit_task, endpoint: ompt_scope_begin, flags: {has: [ompt_task_initial]},
                 actual_parallelism: 1, index: 1}
        by: parallel.initial-task
      - body
      - expect: {event: implicit_task, endpoint: ompt_scope_end, flags: {has: [ompt_task_initial]}}
        by: parallel.initial-task
        also: [{by: parallel.end-index, index: 1}]
  thread:
    sequence: []
  thread member:
    sequence: [{use: initial_task}]
  parallel:
    sequence:
      - expect: {event: parallel_begin, flags: {has: [ompt_parallel_team]}}
        by: parallel.region
        also:
          - {by: parallel.requested, when: {if: true}, requested_parallelism: $threads}
          - {by: parallel.requested, when: {if: false}, requested_parallelism: [1, $threads]}
      - body
      - {expect: {event: parallel_end, flags: {has: [ompt_parallel_team]}}, by: parallel.region}
  parallel member:
    let:
      barrier:
        - {is: ompt_sync_region_barrier_implicit_parallel}
        - {is: ompt_sync_region_barrier_implicit, until: "5.1"}
        - {is: ompt_sync_region_barrier, until: "5.1"}
    ambient_from: reduction
    sequence:
      - expect: {event: implicit_task, endpoint: ompt_scope_begin, actual_parallelism: $size,
                 index: $index, flags: {has: [ompt_task_implicit], lacks: [ompt_task_initial]}}
        by: parallel.implicit-task
      - {when: {combined: null, task_modifier: false}, use: body}
      - {when: {combined: loop}, use: loop, with: {count: $size, nowait: true, schedule: dynamic}}
      - {when: {combined: sections}, use: sections, with: {count: $size, nowait: true}}
      # A runtime may gather the tasks of a reduction in a taskgroup of its own (§1.4).
      - {when: {task_modifier: true}, choice: [[body], [{use: taskgroup}]]}
      - {when: {alone: false}, use: sync_region, with: {kind: $barrier}, by: sync.parallel-barrier}
      - {when: {alone: true}, use: sync_region, with: {kind: $barrier}, by: sync.lone-barrier}
      - expect: {event: implicit_task, endpoint: ompt_scope_end}
        by: parallel.implicit-task
        also: [{by: parallel.end-index, index: $index}]
  body:
    sequence: [body]
  teams:
    sequence:
      - expect: {event: parallel_begin, flags: {has: [ompt_parallel_league]}}
        by: parallel.league
        also: [{by: parallel.requested, requested_parallelism: $teams}]
      - body
      - {expect: {event: parallel_end, flags: {has: [ompt_parallel_league]}}, by: parallel.league}
  teams member:
    let:
      barrier:
        - {is: ompt_sync_region_barrier_teams}
        - {is: ompt_sync_region_barrier_implicit, until: "5.1"}
        - {is: ompt_sync_region_barrier, until: "5.1"}
    sequence:
      - expect: {event: implicit_task, endpoint: ompt_scope_begin, actual_parallelism: $size,
                 index: $index, flags: {has: [ompt_task_initial]}}
        by: parallel.league
        also: [{by: parallel.league-implicit-flag, flags: {has: [ompt_task_implicit]}}]
      - by: parallel.league-only
        deviation:
          - {expect: {event: parallel_begin, flags: {has: [ompt_parallel_team]}}}
          - {expect: {event: implicit_task, endpoint: ompt_scope_begin}}
      - body
      - by: parallel.league-only
        deviation:
          - {expect: {event: implicit_task, endpoint: ompt_scope_end, flags: {lacks: [ompt_task_initial]}}}
          - {expect: {event: parallel_end, flags: {has: [ompt_parallel_team]}}}
      - optional: [{use: sync_region, with: {kind: $barrier}, by: parallel.league}]
      - expect: {event: implicit_task, endpoint: ompt_scope_end}
        by: parallel.league
        also: [{by: parallel.end-index, index: $index}]
  masked:
    sequence:
      - {when: {ran: true}, expect: {event: masked, endpoint: ompt_scope_begin}, by: parallel.masked}
      - {when: {ran: true}, optional: [body]}
      - {when: {ran: true}, expect: {event: masked, endpoint: ompt_scope_end}, by: parallel.masked}

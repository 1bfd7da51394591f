version: 1
requirements:
  - id: tasks.lifetime
    says: a task is created once and completes once, and a tied one runs on one thread at a time
    section: "34.5.2"
    across_threads: true
    lifetime:
      of: task
      absent: not created or already complete
      must_leave: [created, running, suspended, detached, awaited, untied]
      ended_by: task_schedule
      # A task that is discarded may end with a cancel event alone.
      may_vanish: {created: cancel, untied: cancel}
      transitions:
        - {at: {event: implicit_task, endpoint: ompt_scope_begin}, key: [task_data], from: [absent], to: running}
        - {at: {event: implicit_task, endpoint: ompt_scope_end}, key: [task_data], from: [running], to: absent}
        # Switching to or from a merged task is no event, so it has no life to follow.
        - at: {event: task_create, flags: {lacks: [ompt_task_merged, ompt_task_taskwait, ompt_task_untied]}}
          key: [new_task_data]
          from: [absent]
          to: created
        # The text does not order what two threads report of one untied task. One may resume it
        # before the other has reported leaving it, so it has a single state.
        - at: {event: task_create, flags: {has: [ompt_task_untied], lacks: [ompt_task_merged, ompt_task_taskwait]}}
          key: [new_task_data]
          from: [absent]
          to: untied
        - {at: {event: task_create, flags: {has: [ompt_task_taskwait]}}, key: [new_task_data], from: [absent], to: awaited}
        - {at: {event: task_schedule, prior_task_status: ompt_taskwait_complete}, key: &prior [prior_task_data], from: [awaited], to: absent}
        - {at: {event: task_schedule, prior_task_status: [ompt_task_switch, ompt_task_yield]}, key: *prior, from: [running], keeps: [untied], to: suspended}
        - at: {event: task_schedule, prior_task_status: &done [ompt_task_complete, ompt_task_cancel], discards: false}
          key: *prior
          from: [running, untied]
          to: absent
        - {at: {event: task_schedule, prior_task_status: ompt_task_detach}, key: *prior, from: [running, untied], to: detached}
        - {at: {event: task_schedule, prior_task_status: ompt_task_late_fulfill}, key: *prior, from: [detached], to: absent}
        - {at: {event: task_schedule, prior_task_status: ompt_task_early_fulfill}, key: *prior, from: [created, running, suspended, untied]}
        - at: {event: task_schedule, discards: false, prior_task_status: &switches [ompt_task_switch, ompt_task_yield, ompt_task_complete, ompt_task_cancel, ompt_task_detach]}
          key: [next_task_data]
          from: [created, suspended]
          keeps: [untied]
          to: running
        - at: {event: cancel, flags: {has: [ompt_cancel_discarded_task]}}
          with: [cancel]
          key: [task_data]
          from: [created, running, untied]
          to: discarded
        - {at: &discards {event: task_schedule, prior_task_status: *done, discards: true}, with: [cancel], key: *prior, from: [discarded], to: absent}
        - {at: *discards, without: [cancel], key: *prior, from: [created, untied], to: absent}
        - {at: {event: dependences}, key: [task_data], from: [created, awaited, running, untied]}
        - {at: {event: task_dependence}, key: [sink_task_data], from: [created, awaited, untied]}
  - id: tasks.fulfilled-once
    says: a detachable task is fulfilled once, early or late
    section: "23.2.1"
    across_threads: true
    needs: [task_create]
    lifetime:
      of: task
      absent: not fulfilled
      transitions:
        - {at: {event: task_schedule, prior_task_status: ompt_task_early_fulfill}, key: *prior, from: [absent], to: fulfilled}
        - {at: {event: task_schedule, prior_task_status: ompt_task_detach}, key: *prior, from: [absent]}
        - {at: {event: task_schedule, prior_task_status: *done}, key: *prior, from: [absent, fulfilled], to: absent}
  - id: tasks.binding
    says: task_create and task_schedule name the task that the thread was running
    section: "34.5.2"
    values:
      # A runtime may split a taskloop in tasks of its own (§1.4). The task that met the construct is
      # still the encountering one.
      - at: {event: task_create}
        argument: encountering_task_data
        equals: current_task
        or_equals: delegating_task
        rule: wrong-binding
      - at: {event: task_schedule, prior_task_status: *switches, discards: false}
        argument: prior_task_data
        equals: current_task
        rule: wrong-binding
  - id: tasks.arguments
    says: a created task is explicit, a target task or a taskwait; a fulfilment resumes no task
    section: "34.5.1"
    values:
      - at: {event: task_create}
        argument: flags
        is:
          any_of: [ompt_task_explicit, ompt_task_target, ompt_task_taskwait]
          lacks: [ompt_task_initial, ompt_task_implicit]
      - at: {event: task_schedule, prior_task_status: [ompt_task_early_fulfill, ompt_task_late_fulfill, ompt_taskwait_complete]}
        argument: next_task_data
        is: null
  - id: tasks.taskloop-pairs
    says: a taskloop region begins and ends in one task
    section: "14.2"
    bracket:
      may_move: true
      begin: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_taskloop}
      end: {event: work, endpoint: ompt_scope_end, work_type: ompt_work_taskloop}
  - id: tasks.create
    says: a task construct dispatches task_create once, before the task runs
    section: "14.1"
  - id: tasks.flags
    says: task_create's flags tell whether the task is undeferred, final or untied
    section: "14.1"
  - id: tasks.mergeable-flag
    says: task_create's flags tell whether the task is mergeable
    section: "14.1"
  - id: tasks.dependences
    says: a task with depend clauses has has_dependences set and announces each dependence
    section: "17.9.5"
  - id: tasks.dependence-pair
    says: task_dependence links a task to one of its antecedents
    section: "34.7.2"
    tested_by: [{depends: true}]
  - id: tasks.dependence-announced
    says: task_dependence reports a dependence that is unfulfilled when its task is created
    section: "17.9.5"
    tested_by: [{kind: task, depends: true}]
    covers: ["34.7.2"]
  - id: tasks.schedule
    says: task_schedule reports each switch, so a task's code runs only while it is current
    section: "14.14"
    tested_by: [{kind: [task, taskloop]}]
  - id: tasks.status
    says: prior_task_status tells why the task stopped
    section: "33.38"
    tested_by: [{kind: [task, taskloop]}]
  - id: tasks.fulfill
    says: omp_fulfill_event dispatches task_schedule for the detachable task
    section: "23.2.1"
    tested_by: [{detach: [self, parent]}]
  - id: tasks.taskwait-depend
    says: a taskwait with depend clauses creates a task and announces its dependences
    section: "17.5"
  - id: tasks.taskwait-flags
    says: the task of a taskwait with depend clauses has ompt_task_taskwait and ompt_task_undeferred
    section: "17.5"
    since: "5.1"
  - id: tasks.taskloop
    says: a taskloop dispatches work around the creation of its tasks
    section: "14.2"
  - id: tasks.taskloop-chunks
    says: each chunk or iteration of a taskloop is dispatched once, in the task that runs it
    section: "14.2"
    tested_by: [{kind: taskloop}]

patterns:
  task_create:
    let:
      has:
        - {is: ompt_task_undeferred, when: {undeferred: true}}
        - {is: ompt_task_final, when: {is_final: true}}
      lacks:
        - {is: ompt_task_final, when: {is_final: false}}
        - {is: ompt_task_untied, when: {untied: false}}
        - {is: [ompt_task_mergeable, ompt_task_merged], when: {mergeable: false}}
        - {is: [ompt_task_target, ompt_task_importing, ompt_task_exporting]}
    sequence:
      - expect: {event: task_create, flags: {has: [ompt_task_explicit]}}
        also:
          - {by: tasks.flags, flags: {has: $has, lacks: $lacks}}
          # The untied clause is ignored on a final task, and on an undeferred one that is included.
          - by: tasks.flags
            when: {untied: true}
            flags: {any_of: [ompt_task_untied, ompt_task_undeferred, ompt_task_final]}
          - {by: tasks.mergeable-flag, when: {mergeable: true}, flags: {has: [ompt_task_mergeable]}}
          - {by: tasks.dependences, when: {depends: true}, has_dependences: {not: [0]}}
          - {by: tasks.dependences, when: {depends: false}, has_dependences: 0}
  task:
    sequence:
      - when: {depends: true}
        by: tasks.dependences
        deviation:
          - {expect: {event: task_create, flags: {has: [ompt_task_taskwait]}}}
          - {expect: {event: dependences}}
      - {use: task_create, by: tasks.create}
      - {when: {depends: true}, expect: {event: dependences}, by: tasks.dependences}
  taskwait:
    sequence:
      - {when: {depends: false}, use: sync_region, with: {kind: ompt_sync_region_taskwait}, by: sync.taskwait}
      - when: {depends: true}
        choice:
          - [{since: "5.1", use: taskwait_task}]
          # OpenMP 5.0 gives every taskwait a region, and leaves open whether its task is reported.
          - - {until: "5.1", optional: [{use: taskwait_task}]}
            - {expect: {event: sync_region, endpoint: ompt_scope_begin, kind: &taskwait ompt_sync_region_taskwait}, by: sync.taskwait}
            - {optional: [{use: taskwait_task}]}
            - {use: waits, with: {kind: *taskwait}, by: sync.taskwait}
            - {expect: {event: sync_region, endpoint: ompt_scope_end, kind: *taskwait}, by: sync.taskwait}
  taskwait_task:
    sequence:
      - expect: {event: task_create, has_dependences: {not: [0]}}
        by: tasks.taskwait-depend
        also: [{by: tasks.taskwait-flags, flags: {has: [ompt_task_taskwait, ompt_task_undeferred]}}]
      - {expect: {event: dependences}, by: tasks.taskwait-depend}
  taskyield:
    sequence: []
  # The implicit taskgroup may enclose the work region or lie within it.
  taskloop:
    ambient_from: reduction
    sequence:
      - {when: {nogroup: true}, use: taskloop_work}
      - when: {nogroup: false}
        choice:
          - - &group {expect: {event: sync_region, endpoint: ompt_scope_begin, kind: ompt_sync_region_taskgroup}, by: sync.taskgroup}
            - {use: taskloop_work}
            - {use: taskgroup_end, by: sync.taskgroup}
          - - &begin
              expect: {event: work, endpoint: ompt_scope_begin, work_type: ompt_work_taskloop}
              by: tasks.taskloop
              also: [{by: worksharing.count, count: $count}]
            - *group
            - &tasks {repeat: [{use: task_create, by: tasks.taskloop}]}
            - {use: taskgroup_end, by: sync.taskgroup}
            - &finish
              expect: {event: work, endpoint: ompt_scope_end, work_type: ompt_work_taskloop}
              by: tasks.taskloop
              also: [{by: worksharing.count, count: [0, $count]}]
  taskloop_work:
    sequence: [*begin, *tasks, *finish]
  # Waits for tasks that no parallel region encloses; not a step that a scenario writes.
  finish:
    sequence: []
    ambient: [{event: [sync_region, sync_region_wait]}]

version: 1
requirements:
  - id: cancel.flags
    says: cancel is one of activated, detected and discarded, and names the construct that fits
    section: "34.6"
    values:
      - at: {event: cancel}
        argument: flags
        is: {one_of: [ompt_cancel_activated, ompt_cancel_detected, ompt_cancel_discarded_task]}
      - at: {event: cancel, flags: {has: [ompt_cancel_activated]}}
        argument: flags
        is: {one_of: [ompt_cancel_parallel, ompt_cancel_sections, ompt_cancel_loop, ompt_cancel_taskgroup]}
      # Cancelling a worksharing construct discards no task.
      - at: {event: cancel, flags: {has: [ompt_cancel_discarded_task]}}
        argument: flags
        is: {lacks: [ompt_cancel_sections, ompt_cancel_loop]}
  - id: cancel.binding
    says: an activation or detection names the task that meets the cancellation point
    section: "34.6"
    values:
      - at: {event: cancel, flags: {lacks: [ompt_cancel_discarded_task]}}
        argument: task_data
        equals: current_task
        rule: wrong-binding
  - id: cancel.activated
    says: a cancel construct that activates cancellation dispatches cancel for its construct
    section: "18.2"
  - id: cancel.detected
    says: a cancellation point that finds cancellation active dispatches cancel for its construct
    section: "17.3.2"
    covers: ["17.3.1", "18.2", "18.3"]
  - id: cancel.discarded
    says: a task that is discarded is reported by cancel, and a task that runs is not
    section: "18.2"
    tested_by: [{construct: taskgroup}]

patterns:
  # Applies wherever a scenario cancels anything.
  cancelling:
    sequence: []
    ambient:
      - {event: cancel, flags: {has: [ompt_cancel_discarded_task]}}
  # Barriers are cancellation points of a parallel region.
  cancellable_team:
    sequence: []
    ambient:
      - {event: cancel, flags: {has: [ompt_cancel_detected, ompt_cancel_parallel]}}
  cancel:
    let: &constructs
      flag:
        - {is: ompt_cancel_parallel, when: {construct: parallel}}
        - {is: ompt_cancel_loop, when: {construct: loop}}
        - {is: ompt_cancel_sections, when: {construct: sections}}
        - {is: ompt_cancel_taskgroup, when: {construct: taskgroup}}
    sequence:
      # A task that finds the region already cancelled may report either.
      - expect: {event: cancel, flags: {has: $flag, one_of: [ompt_cancel_activated, ompt_cancel_detected]}}
        by: cancel.activated
      - &leaving
        use: extra_barriers
        with: {kind: [ompt_sync_region_barrier_implicit, ompt_sync_region_barrier_implicit_workshare]}
  cancellation_point:
    let: *constructs
    sequence:
      - when: {ran: false}
        expect: {event: cancel, flags: {has: [ompt_cancel_detected, $flag]}}
        by: cancel.detected
        section: "18.2"
      - {when: {ran: true}, optional: [body]}
      - *leaving

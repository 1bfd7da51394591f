# The tool's own life, arguments of every callback, and how a run ends.
# In every file here, `section` is a section of OpenMP 6.0.
version: 1
requirements:
  - id: tool.enumerators
    says: an enumerated argument holds a value of its type
    section: "33"
    tested_by: [{}]
    enumerators: true
  - id: tool.fresh-data
    says: the data of a new thread, region or task starts as ompt_data_none
    section: "33.8"
    tested_by: [{}]
    values:
      - {at: {}, argument: initial_value, is: 0}
  - id: tool.finalized
    says: the finalizer runs once, after the last event
    section: "34.1.2"
    covers: ["32.3", "30.2"]
    lifetime:
      of: the tool
      absent: active
      transitions:
        - {at: {event: {not: [exit, mark, result, answer, choice, tool_call, said]}}, key: [], from: [absent]}
        - {at: {event: finalize}, key: [], from: [absent, finalized], to: finalized}
  - id: tool.inquiry
    says: ompt_get_task_info names the task and region that the events do
    section: "36.15"
    values:
      - {at: {event: mark}, argument: task_data, equals: current_task, rule: wrong-binding,
         problem: task-at-mark}
      - &region {at: {event: mark}, argument: parallel_data, equals: current_parallel, rule: wrong-binding,
                 problem: region-at-mark, within: implicit}
      - {<<: *region, within: explicit}
      - {<<: *region, within: initial, or: [null]}
  - id: tool.control
    says: omp_control_tool dispatches control_tool with its command and modifier
    section: "31.1"
  - id: tool.error
    says: an error directive with at(execution) dispatches error with its severity and message
    section: "34.2"
  - id: tool.no-other-events
    says: a construct dispatches only the events that the specification gives it
    section: "34"
    tested_by: [{}]
  - id: run.result
    says: a conforming program computes the same result with a tool attached
    section: "1.5"
    tested_by: [{}]
    values:
      - {at: {event: result}, argument: found, equals: expected, rule: wrong-result}
  - id: run.no-warning
    says: the runtime does not itself warn that it cannot tell a tool what the program does
    section: "1.5"
    tested_by: [{}]
    values:
      - {at: {event: said}, argument: text, is: null, rule: unexpected-event, problem: said}
  - id: run.no-crash
    says: a conforming program runs to its end with a tool attached
    section: "1.5"
    tested_by: [{}]
    values:
      - {at: {event: exit}, argument: signal, is: null, rule: crash}
  - id: run.no-hang
    says: a conforming program that cannot deadlock finishes with a tool attached
    section: "1.5"
    tested_by: [{}]
    values:
      - {at: {event: exit}, argument: timeout, is: null, rule: hang}

patterns:
  scenario:
    sequence:
      - {when: {shares_locks: true}, expect: {event: lock_init, kind: ompt_mutex_lock}, by: locks.init}
      - {when: {shares_locks: true}, expect: {event: lock_init, kind: ompt_mutex_nest_lock}, by: locks.init}
      - body
      - {when: {shares_locks: true}, expect: {event: lock_destroy, kind: ompt_mutex_lock}, by: locks.destroy}
      - {when: {shares_locks: true}, expect: {event: lock_destroy, kind: ompt_mutex_nest_lock}, by: locks.destroy}
  # What may happen between any two other events. The monitors judge these.
  anywhere:
    sequence: []
    ambient:
      - event: [thread_begin, thread_end, task_schedule, task_dependence, device_initialize,
                device_finalize, device_load, device_unload, buffer_request, buffer_complete,
                result, finalize, exit]
      - {event: [sync_region, sync_region_wait], kind: ompt_sync_region_barrier_implementation}
  control_tool:
    sequence:
      - {expect: {event: control_tool, command: $command, modifier: $modifier}, by: tool.control}
  error:
    sequence:
      - expect: {event: error, severity: ompt_warning, message: $message, length: $length}
        by: tool.error

version: 1
requirements:
  - id: threads.lifetime
    says: thread_begin is a thread's first event and thread_end its last, and an initial thread ends
    section: "34.1.3"
    lifetime:
      of: thread
      absent: not begun or already ended
      must_leave: [running]
      ended_by: thread_end
      transitions:
        - {at: {event: thread_begin, thread_type: ompt_thread_initial}, key: [thread], from: [absent], to: running}
        # Any other ends only if the runtime destroys it.
        - {at: &pooled {event: thread_begin, thread_type: {not: [ompt_thread_initial]}}, key: [thread], from: [absent], to: pooled}
        - at:
            event: [parallel_begin, parallel_end, implicit_task, task_create, work, masked, flush]
          key: [thread]
          from: [running, pooled]
        - {at: {event: thread_end}, key: [thread], from: [running, pooled], to: absent}
  - id: threads.worker-end
    says: without a worker's thread_end, a tool must release that thread's data in its finalizer
    section: "34.1.4"
    severity: note
    lifetime:
      of: thread
      absent: not begun or already ended
      must_leave: [pooled]
      ended_by: thread_end
      transitions:
        - {at: *pooled, key: [thread], from: [absent, pooled], to: pooled}
        - {at: {event: thread_end}, key: [thread], from: [absent, pooled], to: absent}
  - id: threads.identity
    says: thread_end names the thread that began
    section: "34.1.4"
    bracket:
      per: thread
      begin: {event: thread_begin}
      end: {event: thread_end}
      agree: [thread_data]
      may_stay_open: true
  - id: threads.type
    says: a thread that runs the program's initial task or a team's task has that type
    section: "33.39"
    tested_by: [{}]
  - id: threads.flush
    says: a flush construct dispatches flush, which names its thread
    section: "17.8.6"

patterns:
  flush:
    sequence:
      - {expect: {event: flush}, by: threads.flush, also: [{by: threads.flush, thread_data: $thread_data}]}

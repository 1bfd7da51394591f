version: 1
requirements:
  - id: threads.lifetime
    says: thread_begin is a thread's first event and thread_end its last
    section: "34.1.3"
    lifetime:
      of: thread
      absent: not begun or already ended
      must_leave: [running]
      transitions:
        - {at: {event: thread_begin}, key: [thread], from: [absent], to: running}
        - at:
            event: [parallel_begin, parallel_end, implicit_task, task_create, work, masked, flush]
          key: [thread]
          from: [running]
        - {at: {event: thread_end}, key: [thread], from: [running], to: absent}
  - id: threads.identity
    says: thread_end names the thread that began
    section: "34.1.4"
    bracket:
      per: thread
      begin: {event: thread_begin}
      end: {event: thread_end}
      agree: [thread_data]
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

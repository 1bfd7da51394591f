version: 1
id: trace/missing-event
severity: error
summary: An event that the specification requires is not dispatched.
check: trace/monitors
message: "missing {subject}; {says} ({requirement})"
why: >-
  A tool keeps a stack or a timer for each begin. Without the end, it charges the rest of the run
  to the wrong region. The event is required only where ompt_set_callback answered
  ompt_set_always.
reference: OpenMP 6.0 §34
fails:
  - path: trace.jsonl
    line: 2
    says: "work(ompt_work_loop_static) end"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    says: "locks.acquire-first"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"mutex_acquire": "ompt_set_always", "mutex_acquired": "ompt_set_always", "nest_lock": "ompt_set_always"}}
      {"event": "mutex_acquire", "thread": 1, "kind": "ompt_mutex_lock", "wait_id": 7}
      {"event": "finalize", "thread": 1}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"mutex_acquire": "ompt_set_always", "mutex_acquired": "ompt_set_always", "nest_lock": "ompt_set_always"}}
      {"event": "mutex_acquire", "thread": 1, "kind": "ompt_mutex_test_lock", "wait_id": 7}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_sometimes"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "finalize", "thread": 1}

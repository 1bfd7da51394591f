version: 1
id: trace/mismatched-pair
severity: error
summary: Two events of one region or one request disagree.
check: trace/monitors
message: "{subject} is {found}, not {expected}; {says} ({requirement})"
why: >-
  A tool matches an end to its begin, and an acquisition to its request, by their arguments.
reference: OpenMP 6.0 §34
fails:
  - path: trace.jsonl
    line: 3
    says: "ompt_work_sections as in the work"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_sections", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"mutex_acquire": "ompt_set_always", "mutex_acquired": "ompt_set_always", "nest_lock": "ompt_set_always"}}
      {"event": "mutex_acquire", "thread": 1, "kind": "ompt_mutex_test_lock", "wait_id": 7}
      {"event": "mutex_acquired", "thread": 1, "kind": "ompt_mutex_lock", "wait_id": 7}
      {"event": "finalize", "thread": 1}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 0}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"mutex_acquire": "ompt_set_always", "mutex_acquired": "ompt_set_always", "nest_lock": "ompt_set_always", "mutex_released": "ompt_set_always"}}
      {"event": "mutex_acquire", "thread": 1, "kind": "ompt_mutex_test_lock", "wait_id": 7}
      {"event": "mutex_acquired", "thread": 1, "kind": "ompt_mutex_test_lock", "wait_id": 7}
      {"event": "mutex_released", "thread": 1, "kind": "ompt_mutex_lock", "wait_id": 7}
      {"event": "finalize", "thread": 1}

version: 1
id: trace/unexpected-event
severity: error
summary: An event is dispatched where none occurs.
check: trace/monitors
message: "unexpected {subject}; {says} ({requirement})"
why: >-
  An end without a begin makes a tool pop a region that it never pushed, and a repeated event is
  counted twice.
reference: OpenMP 6.0 §34
fails:
  - path: trace.jsonl
    line: 4
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "finalize", "thread": 1}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "finalize", "thread": 1}

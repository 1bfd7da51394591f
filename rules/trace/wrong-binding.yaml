version: 1
id: trace/wrong-binding
severity: error
summary: An event names a task or region other than the one it occurs in.
check: trace/monitors
message: "{subject} is {found}, not {expected}; {says} ({requirement})"
why: >-
  task_data and parallel_data are how a tool finds its own state. With another task's data, it
  updates the wrong record, perhaps from the wrong thread.
reference: OpenMP 6.0 §34
fails:
  - path: trace.jsonl
    line: 3
    says: "current task"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "task_create": "ompt_set_always", "task_schedule": "ompt_set_always", "work": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 9, "count": 4}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "task_create": "ompt_set_always", "task_schedule": "ompt_set_always", "work": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}

version: 1
id: trace/id-lifetime
severity: error
summary: An event names a thread, region, task, lock or device that is not in a state for it.
check: trace/monitors
message: "{subject}, which is {found}; {says} ({requirement})"
why: >-
  A tool frees what it keeps for an object when the object ends. A later event that names it is a
  use after free.
reference: OpenMP 6.0 §34.5.2
fails:
  - path: trace.jsonl
    line: 6
    says: "task 3"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "task_create": "ompt_set_always", "task_schedule": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "task_create", "thread": 1, "encountering_task_data": 2, "new_task_data": 3, "flags": ["ompt_task_explicit"]}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 2, "prior_task_status": "ompt_task_switch", "next_task_data": 3}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 3, "prior_task_status": "ompt_task_complete", "next_task_data": 2}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 2, "prior_task_status": "ompt_task_switch", "next_task_data": 3}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "task_create": "ompt_set_always", "task_schedule": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "task_create", "thread": 1, "encountering_task_data": 2, "new_task_data": 3, "flags": ["ompt_task_explicit"]}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 2, "prior_task_status": "ompt_task_switch", "next_task_data": 3}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 3, "prior_task_status": "ompt_task_yield", "next_task_data": 2}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 2, "prior_task_status": "ompt_task_switch", "next_task_data": 3}
      {"event": "task_schedule", "thread": 1, "prior_task_data": 3, "prior_task_status": "ompt_task_complete", "next_task_data": 2}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}

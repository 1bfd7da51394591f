version: 1
id: trace/wrong-argument
severity: error
summary: An argument has a value that the specification does not allow there.
check: trace/monitors
message: "{subject} is {found}, not {expected}; {says} ({requirement})"
why: >-
  Tools index arrays and pick table rows by these values.
reference: OpenMP 6.0 §34
fails:
  - path: trace.jsonl
    line: 2
    says: "less than 2"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 2, "index": 2, "flags": ["ompt_task_implicit"]}
  - path: trace.jsonl
    spec: "6.0"
    says: "in OpenMP 6.0"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"sync_region": "ompt_set_always", "sync_region_wait": "ompt_set_always"}}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_barrier_implicit", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"sync_region": "ompt_set_always", "sync_region_wait": "ompt_set_always"}}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_barrier_implicit", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_barrier_implicit", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2}
      {"event": "finalize", "thread": 1}

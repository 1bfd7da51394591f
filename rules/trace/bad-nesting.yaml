version: 1
id: trace/bad-nesting
severity: error
summary: An event lies outside the region that must hold it, or inside one that must not.
check: trace/monitors
message: "{subject}; {says} ({requirement})"
why: >-
  A tool attributes a wait or a chunk to the region that is open around it.
reference: OpenMP 6.0 §34.7.5
fails:
  - path: trace.jsonl
    line: 4
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"sync_region": "ompt_set_always", "sync_region_wait": "ompt_set_always"}}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region_wait", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region_wait", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2}
      {"event": "finalize", "thread": 1}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"sync_region": "ompt_set_always", "sync_region_wait": "ompt_set_always"}}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region_wait", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region_wait", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"sync_region_wait": "ompt_set_always"}}
      {"event": "sync_region_wait", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2}
      {"event": "sync_region_wait", "thread": 1, "kind": "ompt_sync_region_taskwait", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2}
      {"event": "finalize", "thread": 1}

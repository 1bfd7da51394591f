version: 1
id: trace/work-coverage
severity: error
summary: The reported parts of a construct do not add up to the whole, once.
check: trace/monitors
message: "{subject}: {found}, where it must be {expected}; {says} ({requirement})"
why: >-
  A tool that measures load balance adds up the chunks, sections and implicit tasks that it is
  told of.
reference: OpenMP 6.0 §13.6
fails:
  - path: trace.jsonl
    line: 3
    says: "0..3"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "parallel_begin": "ompt_set_always", "parallel_end": "ompt_set_always", "work": "ompt_set_always", "dispatch": "ompt_set_always", "cancel": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "dispatch", "thread": 1, "parallel_data": 1, "task_data": 2, "kind": "ompt_dispatch_ws_loop_chunk", "start": 0, "iterations": 2}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    line: 5
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "parallel_begin": "ompt_set_always", "parallel_end": "ompt_set_always", "work": "ompt_set_always", "dispatch": "ompt_set_always", "cancel": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "dispatch", "thread": 1, "parallel_data": 1, "task_data": 2, "kind": "ompt_dispatch_ws_loop_chunk", "start": 0, "iterations": 3}
      {"event": "dispatch", "thread": 1, "parallel_data": 1, "task_data": 2, "kind": "ompt_dispatch_ws_loop_chunk", "start": 2, "iterations": 2}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "parallel_begin": "ompt_set_always", "parallel_end": "ompt_set_always", "work": "ompt_set_always", "dispatch": "ompt_set_always", "cancel": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "dispatch", "thread": 1, "parallel_data": 1, "task_data": 2, "kind": "ompt_dispatch_ws_loop_chunk", "start": 2, "iterations": 2}
      {"event": "dispatch", "thread": 1, "parallel_data": 1, "task_data": 2, "kind": "ompt_dispatch_ws_loop_chunk", "start": 0, "iterations": 2}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"implicit_task": "ompt_set_always", "parallel_begin": "ompt_set_always", "parallel_end": "ompt_set_always", "work": "ompt_set_always", "dispatch": "ompt_set_always", "cancel": "ompt_set_always"}}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "actual_parallelism": 1, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "dispatch", "thread": 1, "parallel_data": 1, "task_data": 2, "kind": "ompt_dispatch_ws_loop_chunk", "start": 0, "iterations": 2}
      {"event": "cancel", "thread": 1, "task_data": 2, "flags": ["ompt_cancel_loop", "ompt_cancel_activated"]}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "implicit_task", "thread": 1, "endpoint": "ompt_scope_end", "parallel_data": null, "task_data": 2, "actual_parallelism": 0, "index": 1, "flags": ["ompt_task_initial"]}
      {"event": "finalize", "thread": 1}

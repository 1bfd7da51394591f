version: 1
id: trace/incomplete
severity: warning
summary: The trace stops before the tool is finalized, with regions still open.
check: trace/monitors
message: "the trace stops with {subject} still open, so their ends are not judged ({requirement})"
why: >-
  A program that dies, or a file that is cut short, leaves begins without ends. That is no verdict
  on the runtime, and no clean bill either.
reference: OpenMP 6.0 §34.1.2
fails:
  - path: trace.jsonl
    line: 2
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {"work": "ompt_set_always"}}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_begin", "parallel_data": 1, "task_data": 2, "count": 4}
      {"event": "work", "thread": 1, "work_type": "ompt_work_loop_static", "endpoint": "ompt_scope_end", "parallel_data": 1, "task_data": 2, "count": 4}

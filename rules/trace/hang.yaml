version: 1
id: trace/hang
severity: warning
summary: The recorded program ran into its time limit.
check: trace/monitors
message: "the program was still running after {found} s; {says} ({requirement})"
why: >-
  A scenario cannot deadlock and takes milliseconds, so one that does not finish has met a defect.
reference: OpenMP 6.0 §1.5
fails:
  - path: trace.jsonl
    says: "20 s"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {}}
      {"event": "exit", "thread": 0, "timeout": 20}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {}}
      {"event": "flush", "thread": 1, "thread_data": 1}
      {"event": "finalize", "thread": 1}
      {"event": "exit", "thread": 0, "status": 0}

version: 1
id: trace/crash
severity: warning
summary: The recorded program was ended by a signal.
check: trace/monitors
message: "the program died of {found}; {says} ({requirement})"
why: >-
  Some runtimes crash only when a tool is attached. For a scenario this is a defect; for your own
  program, run it without the tool to see whose it is.
reference: OpenMP 6.0 §1.5
fails:
  - path: trace.jsonl
    says: "SIGSEGV"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {}}
      {"event": "exit", "thread": 0, "signal": "SIGSEGV"}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {}}
      {"event": "flush", "thread": 1, "thread_data": 1}
      {"event": "finalize", "thread": 1}
      {"event": "exit", "thread": 0, "status": 1}

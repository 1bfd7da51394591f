version: 1
id: trace/wrong-result
severity: error
summary: A scenario's program computed a wrong result.
check: trace/monitors
message: "{subject} is {found}, not {expected}; {says} ({requirement})"
why: >-
  Each generated program counts its own work and checks its reductions, exclusions and
  dependences. A wrong result is a defect of the compiler or the runtime, whatever the events say.
reference: OpenMP 6.0 §1.5
fails:
  - path: trace.jsonl
    says: "the reduction is 3"
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {}}
      {"event": "result", "thread": 1, "step": 1, "what": "the reduction", "expected": 4, "found": 3}
      {"event": "finalize", "thread": 1}
passes:
  - path: trace.jsonl
    code: |
      {"format": "ompt-trace", "version": 1, "callbacks": {}}
      {"event": "result", "thread": 1, "step": 1, "what": "the reduction", "expected": 4, "found": 4}
      {"event": "finalize", "thread": 1}

version: 1
id: emit/implemented-never-emitted
severity: error
summary: ompt_set_callback promises an event that nothing emits
check: emit/status-matches-sites
with: {case: never-emitted}
message: "{event} is marked {found}, but nothing emits it"
why: A tool that is told ompt_set_always takes the absence of the event for a fact about the program.
reference: OpenMP 5.0 §4.4.4.2
fails:
  - path: ompt-event-specific.h
    files:
      kmp_csupport.cpp: |
        void flush() { ompt_callbacks.ompt_callback(ompt_callback_flush)(0, 0); }
    code: |
      #define ompt_callback_flush_implemented ompt_set_always
      #define ompt_callback_dispatch_implemented ompt_set_always
    line: 2
passes:
  - path: ompt-event-specific.h
    files:
      kmp_csupport.cpp: |
        void flush() { ompt_callbacks.ompt_callback(ompt_callback_flush)(0, 0); }
    code: |
      #define ompt_callback_flush_implemented ompt_set_always
      #define ompt_callback_dispatch_implemented ompt_set_never

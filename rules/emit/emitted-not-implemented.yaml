version: 1
id: emit/emitted-not-implemented
severity: error
summary: ompt_set_callback denies an event that the runtime emits
check: emit/status-matches-sites
with: {case: denied}
message: "{event} is marked {found}, but {place} emits it"
why: A tool that is told ompt_set_never turns off what needs the event, and is called all the same.
reference: OpenMP 5.0 §4.4.4.2
fails:
  - path: ompt-event-specific.h
    files:
      kmp_csupport.cpp: |
        void flush() { ompt_callbacks.ompt_callback(ompt_callback_flush)(0, 0); }
    code: |
      #define ompt_event_UNIMPLEMENTED ompt_set_never
      #define ompt_callback_flush_implemented ompt_event_UNIMPLEMENTED
    says: kmp_csupport.cpp:1
passes:
  - path: ompt-event-specific.h
    files:
      kmp_csupport.cpp: |
        bool wanted() { return ompt_callbacks.ompt_callback(ompt_callback_flush) != 0; }
    code: |
      #define ompt_event_UNIMPLEMENTED ompt_set_never
      #define ompt_callback_flush_implemented ompt_event_UNIMPLEMENTED

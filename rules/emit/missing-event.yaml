version: 1
id: emit/missing-event
severity: warning
summary: A routine never emits one of its events, though the runtime claims it
check: emit/routine-emits-its-events
message: "{routine} never emits {expected}"
why: >-
  A runtime that answers ompt_set_always promises every occurrence of the event. It is a warning
  because the event may come from a function in another source file.
reference: OpenMP 5.0 §4.4.4.2
fails:
  - path: kmp_csupport.cpp
    code: |
      #define ompt_callback_flush_implemented ompt_set_always
      void __kmpc_flush(ident_t *loc) { KMP_MB(); }
  - path: kmp_csupport.cpp
    code: |
      #define ompt_callback_work_implemented ompt_set_always
      int __kmpc_single(ident_t *loc, int gtid) { return enter(gtid); }
      void __kmpc_end_single(ident_t *loc, int gtid) { leave(gtid); }
    says: 2 routines in this file lack it
passes:
  - path: kmp_csupport.cpp
    code: |
      #define ompt_callback_flush_implemented ompt_set_never
      void __kmpc_flush(ident_t *loc) { KMP_MB(); }

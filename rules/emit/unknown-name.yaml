version: 1
id: emit/unknown-name
severity: error
summary: An ompt_ name that nothing declares
check: emit/names-are-declared
message: "{name} is not declared{hint}"
why: >-
  In a branch that no build compiles, a misspelt name goes unseen until someone needs that
  configuration.
reference: OpenMP 5.0 §4.4
fails:
  - path: kmp_csupport.cpp
    code: |
      void own(void **lock) {
      #if !KMP_USE_DYNAMIC_LOCK
        if (ompt_enabled.ompt_callback_nest_lock)
          ompt_callbacks.ompt_callback(ompt_callback_nest_lock)(ompt_mutex_scope_begin, id(lock), 0);
      #endif
      }
    says: did you mean 'ompt_scope_begin'
    fixed: |
      void own(void **lock) {
      #if !KMP_USE_DYNAMIC_LOCK
        if (ompt_enabled.ompt_callback_nest_lock)
          ompt_callbacks.ompt_callback(ompt_callback_nest_lock)(ompt_scope_begin, id(lock), 0);
      #endif
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void wait() { thread->state = ompt_state_wait_lok; }
    says: ompt_state_wait_lock
passes:
  - path: kmp_csupport.cpp
    code: |
      void own(void **lock, int first) {
        ompt_scope_endpoint_t ompt_endpoint = first ? ompt_scope_begin : ompt_scope_end;
        if (ompt_enabled.ompt_callback_nest_lock)
          ompt_callbacks.ompt_callback(ompt_callback_nest_lock)(ompt_endpoint, id(lock), 0);
      }

version: 1
id: emit/wrong-kind
severity: error
summary: A routine reports a kind or endpoint that is not its own
check: emit/argument-matches-routine
message: "{routine} reports {found}; it must report {expected}"
why: >-
  Tools act on the kind. One that gets ompt_mutex_lock from omp_test_lock cannot tell a failed
  test from a thread that waits for ever.
reference: OpenMP 5.1 §3.9
fails:
  - path: kmp_csupport.cpp
    code: |
      int __kmpc_test_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, id(lock), codeptr);
      }
    line: 4
    fixed: |
      int __kmpc_test_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_test_lock, 0, 0, id(lock), codeptr);
      }
  - path: kmp_csupport.cpp
    code: |
      template <ompt_mutex_t Kind> static void acquired(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquired)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(Kind, id(lock), 0);
      }
      int __kmpc_test_nest_lock(void **lock) { acquired<ompt_mutex_nest_lock>(lock); }
    line: 5
    says: it must report ompt_mutex_test_nest_lock
  - path: kmp.cpp
    code: |
      #define KIND ompt_mutex_lock
      int __kmpc_test_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquired) ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(KIND, id, ra);
      }
  - path: kmp.cpp
    code: |
      constexpr ompt_mutex_t kKind = ompt_mutex_lock;
      int __kmpc_test_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquired) ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)(kKind, id, ra);
      }
  - path: kmp.cpp
    code: |
      int __kmpc_test_lock(void **lock) {
        const ompt_mutex_t kind{ompt_mutex_t::ompt_mutex_lock};
        if (auto callback = ompt_callbacks.ompt_callback(ompt_callback_mutex_acquired)) (*callback)(kind, id, ra);
      }
  - path: Callback.cpp
    code: |
      void Interface::endTargetSubmit(unsigned int teams) {
        if (ompt_callback_target_submit_emi_fn)
          ompt_callback_target_submit_emi_fn(ompt_scope_begin, &TargetData, &HostOpId, teams);
      }
    says: it must report ompt_scope_end
  - path: kmp.cpp
    code: |
      void __kmpc_cancellationpoint(ompt_data_t *task) {
        if (ompt_enabled.ompt_callback_cancel)
          ompt_callbacks.ompt_callback(ompt_callback_cancel)(
              task, ompt_cancel_loop | ompt_cancel_activated, 0);
      }
    says: it must report ompt_cancel_detected
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void __kmpc_doacross_post(ompt_dependence_t *deps) {
        deps[0].dependence_type = ompt_dependence_type_sink;
      }
    line: 3
passes:
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_set_lock(void **lock) {
        if (ompt_enabled.ompt_callback_mutex_acquire)
          ompt_callbacks.ompt_callback(ompt_callback_mutex_acquire)(
              ompt_mutex_lock, 0, 0, id(lock), codeptr);
      }

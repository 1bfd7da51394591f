version: 1
id: tool/switch-misses-new-values
severity: warning
summary: A switch handles a value but not those that newer runtimes send in its place
check: tool/switches-keep-up
with:
  fatal: [abort, assert, exit, terminate, unreachable, llvm_unreachable, __builtin_unreachable, __builtin_trap]
message: "the switch handles {handled} but not {expected}"
why: After a runtime upgrade the tool stops seeing loops, barriers or test locks, with no error.
reference: OpenMP 5.2 §19.4.4
fails:
  - code: |
      void count(ompt_work_t type) {
        switch (type) {
        case ompt_work_loop: loops++; break;
        case ompt_work_sections: sections++; break;
        }
      }
    says: ompt_work_loop_static
  - path: tool.cpp
    code: |
      void count(ompt_work_t type) {
        switch (type) { case ompt_work_loop: loops++; break; default: std::abort(); }
      }
  - code: |
      void on_op(ompt_scope_endpoint_t endpoint) {
        switch (endpoint) { case ompt_scope_begin: depth++; break; case ompt_scope_end: depth--; }
      }
      int setup(void) { return ompt_set_callback(ompt_callback_target_data_op_emi, (ompt_callback_t)on_op); }
    says: ompt_scope_beginend
passes:
  - code: |
      void on_masked(ompt_scope_endpoint_t endpoint, ompt_data_t *p, ompt_data_t *t, const void *ra) {
        switch (endpoint) { case ompt_scope_begin: depth++; break; case ompt_scope_end: depth--; }
      }
      int setup(void) { return ompt_set_callback(ompt_callback_masked, (ompt_callback_t)on_masked); }
  - code: |
      void count(ompt_work_t type) {
        switch (type) {
        case ompt_work_loop: loops++; break;
        default: others++;
        }
      }
  - code: |
      void on_released(ompt_mutex_t kind, ompt_wait_id_t id, const void *codeptr_ra) {
        switch (kind) { case ompt_mutex_lock: locks++; }
      }
      int setup(void) { return ompt_set_callback(ompt_callback_mutex_released, (ompt_callback_t)on_released); }
  - code: |
      void count(ompt_scope_endpoint_t endpoint) {
        if (endpoint == ompt_scope_beginend) return;
        switch (endpoint) { case ompt_scope_begin: depth++; break; case ompt_scope_end: depth--; }
      }

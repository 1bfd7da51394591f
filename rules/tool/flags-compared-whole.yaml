version: 1
id: tool/flags-compared-whole
severity: warning
summary: A word of flags is compared with one flag
check: tool/flags-are-masked
with: {alone: [ompt_task_initial, ompt_task_implicit]}
message: "'{variable}' holds several flags, so it need not equal {flag} when that is set"
why: An explicit task that is also untied, final or undeferred no longer counts as explicit.
reference: OpenMP 5.0 §4.4.4.18
fails:
  - code: |
      void on_cancel(ompt_data_t *task_data, int flags, const void *codeptr_ra) {
        if (flags == ompt_cancel_loop) loops++;
      }
      int setup(void) { return ompt_set_callback(ompt_callback_cancel, (ompt_callback_t)on_cancel); }
  - path: tool.cpp
    code: |
      void on_end(ompt_data_t *parallel, ompt_data_t *task, int flags, const void *codeptr_ra) {
        auto kind = static_cast<ompt_parallel_flag_t>(flags);
        if (kind == (int)ompt_parallel_team) teams++;
      }
      int setup() { return ompt_set_callback(ompt_callback_parallel_end, (ompt_callback_t)on_end); }
    line: 3
  - code: |
      void on_cancel(ompt_data_t *task_data, int flags, const void *codeptr_ra) {
        if (flags == ompt_cancel_loop) loops++;
        flags &= KINDS;
      }
      int setup(void) { return ompt_set_callback(ompt_callback_cancel, (ompt_callback_t)on_cancel); }
passes:
  - code: |
      void on_cancel(ompt_data_t *task_data, int flags, const void *codeptr_ra) {
        flags &= KINDS;
        if (flags == ompt_cancel_loop) loops++;
      }
      int setup(void) { return ompt_set_callback(ompt_callback_cancel, (ompt_callback_t)on_cancel); }
  - code: |
      void on_cancel(ompt_data_t *task_data, int flags, const void *codeptr_ra) {
        if ((flags & ompt_cancel_loop) == ompt_cancel_loop) loops++;
      }
      int setup(void) { return ompt_set_callback(ompt_callback_cancel, (ompt_callback_t)on_cancel); }
  - code: |
      void on_task(ompt_scope_endpoint_t at, ompt_data_t *p, ompt_data_t *t, unsigned n, unsigned i, int flags) {
        if (flags == ompt_task_initial) return;
      }
      int setup(void) { return ompt_set_callback(ompt_callback_implicit_task, (ompt_callback_t)on_task); }

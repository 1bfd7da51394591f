version: 1
id: acme/no-clock
severity: warning
summary: An OpenMP timer in a callback
check: tool/no-openmp-in-callbacks
with: {routines: 'omp_get_w\w+'}
message: "{what} is called for {event}"
why: The runtime may be in the middle of its own work.
reference: The Acme style guide
fails:
  - code: |
      void on_end(ompt_data_t *data) { omp_get_wtime(); }
      int setup(void) { return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)on_end); }
    says: omp_get_wtime is called for ompt_callback_thread_end
passes:
  - code: "double now(void) { return omp_get_wtime(); }"

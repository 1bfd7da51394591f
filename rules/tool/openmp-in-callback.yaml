version: 1
id: tool/openmp-in-callback
severity: error
summary: A callback uses an OpenMP routine or directive
check: code/pattern
with:
  pattern: [$ROUTINE(...), '#pragma omp $DIRECTIVE']
  inside: callback
  not_defined_here: [ROUTINE]
  where:
    ROUTINE: 'omp_((get|set|unset|test|init|destroy|in|is|target|pause|display|capture|aligned|ancestor)_\w+|(c|re)?alloc|free|control_tool|fulfill_event)(?<!_t)'
message: "{head} is used inside the callback for {event}"
why: >-
  The runtime calls back from the middle of its own work, often holding locks. Use the OMPT entry
  points instead.
reference: OpenMP 5.2 §19.5
fails:
  - code: |
      static int me(void) { return omp_get_thread_num(); }
      void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) { flushes[me()]++; }
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
    line: 1
  - code: |
      void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) {
      #pragma omp critical
        flushes++;
      }
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
  - path: tool.cpp
    code: |
      int setup() {
        return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t) + [](ompt_data_t *data) {
          data->value = omp_get_thread_num();
        });
      }
    line: 3
passes:
  - code: |
      void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) { thread_data->value++; }
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
      int main(void) { return omp_get_thread_num(); }
  - code: |
      void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) { omp_profiler_log("flush"); }
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }

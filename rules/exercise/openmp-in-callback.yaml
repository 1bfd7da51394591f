version: 1
id: exercise/openmp-in-callback
severity: error
summary: A callback calls an OpenMP routine or runs a directive
check: exercise/plays
message: "the tool calls {what} {where}{details}"
why: >-
  The runtime calls back from the middle of its own work, often holding locks. Use the OMPT entry
  points instead.
reference: OpenMP 6.0 §34
fails:
  - code: |
      int omp_get_thread_num(void);
      static void on_thread(ompt_thread_t type, ompt_data_t *data) {
        data->value = omp_get_thread_num();
      }
      static void start(void) { ON(thread_begin, on_thread); }
    line: 3
    says: "omp_get_thread_num"
passes:
  - code: |
      static void on_thread(ompt_thread_t type, ompt_data_t *data) {
        data->value = ((ompt_get_unique_id_t)lookup("ompt_get_unique_id"))();
      }
      static void start(void) { ON(thread_begin, on_thread); }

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
    # The routines of OpenMP 6.0 and of LLVM 23. Tools give their own functions names such as omp_get_state too.
    ROUTINE: |-
      (?x) omp_(
        (get|set)_(num_threads|dynamic|nested|schedule|max_active_levels|affinity_format
          |default_(device|allocator)|(device_)?(num_teams|teams_thread_limit))
        | get_(thread_(num|limit)|max_(threads|teams|task_priority|progress_width)|cancellation
          |(active_)?level|supported_active_levels|ancestor_thread_num|team_(size|num)|proc_bind
          |num_(procs|places|devices|interop_properties)|place_(num|num_procs|proc_ids)
          |partition_(num_places|place_nums)|initial_device|device_(num|from_uid)|uid_from_device
          |wtime|wtick|mapped_ptr|interop_(int|ptr|str|name|type_desc|rc_desc)|submemspace
          |devices?_(all_|and_host_)?(memspace|allocator)|memspace_(num_resources|pagesize)
          |(dyn_)?gprivate_\w+)
        | in_(parallel|final|explicit_task) | is_(initial_device|free_agent) | ancestor_is_free_agent
        | (init|destroy|set|unset|test)_(nest_)?lock | init_(nest_)?lock_with_hint
        | (init|destroy)_(allocator|mempartition|mempartitioner) | mempartition_(set_part|get_user_data)
        | target_(alloc|free|is_(present|accessible)|(dis)?associate_ptr
          |(memcpy|memcpy_rect|memset)(_async)?)
        | (aligned_)?c?alloc | realloc | free | pause_resource(_all)?
        | display_(env|affinity) | capture_affinity | control_tool | fulfill_event
      )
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
  - path: tool.cpp
    code: |
      #ifndef _OPENMP
      #define omp_get_level() 0
      #endif
      void on_end(ompt_data_t *data) { return ::omp_get_level(); }
      int setup() { return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)on_end); }
    line: 4
passes:
  - code: |
      void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) { thread_data->value++; }
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
      int main(void) { return omp_get_thread_num(); }
  - code: |
      void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) { omp_profiler_log("flush"); }
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
  - path: tool.cpp
    code: |
      #define omp_get_level() level
      void on_end(ompt_data_t *data) {
        omp_init_buffers(omp_get_level(), cached::omp_get_thread_num());
        decltype(omp_get_wtime()) start;
      }
      int setup() { return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)on_end); }

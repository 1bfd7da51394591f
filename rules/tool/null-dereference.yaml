version: 1
id: tool/null-dereference
severity: warning
summary: A callback reads through a pointer that the runtime may pass as NULL
check: tool/nullable-pointers
with:
  readers: [strlen, strcmp, strncmp, strcpy, strncpy, strdup, strstr, strchr, strrchr, memcpy, puts]
message: "'{pointer}' may be NULL{when}"
why: >-
  A worker can end its implicit task after the parallel region is gone, and a fulfilled event has
  no next task. The tool crashes there.
reference: OpenMP 5.0 §4.5.2
fails:
  - code: |
      void on_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data, ompt_data_t *task_data,
                   unsigned int size, unsigned int index, int flags) {
        log(parallel_data->value);
      }
      int setup(void) { return ompt_set_callback(ompt_callback_implicit_task, (ompt_callback_t)on_task); }
    says: when endpoint is ompt_scope_end
  - path: tool.cpp
    code: |
      void on_switch(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
        if (int n = 1; !next) next->value += n;
      }
      int setup() { return ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)on_switch); }
passes:
  - path: tool.cpp
    code: |
      template <bool Has> void count(ompt_data_t *task) { if constexpr (Has) task->value++; }
      void a(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { count<false>(next); }
      void b(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { if (!next) fetch(0, &next); next->value++; }
      void c(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { auto id = [](ompt_data_t *next) { return next->value; }; }
      void setup() {
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)a);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)b);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)c);
      }
  - code: |
      void on_task(ompt_scope_endpoint_t endpoint, ompt_data_t *parallel_data, ompt_data_t *task_data,
                   unsigned int size, unsigned int index, int flags) {
        if (endpoint == ompt_scope_begin)
          log(parallel_data->value);
        else
          log(parallel_data ? parallel_data->value : 0);
      }
      int setup(void) { return ompt_set_callback(ompt_callback_implicit_task, (ompt_callback_t)on_task); }
  - path: tool.cpp
    code: |
      void a(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { if (next and next->value) n++; }
      void b(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { if (!next) die("none"); next->value++; }
      void c(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { RETURN_UNLESS(next); next->value++; }
      void d(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { for (auto *next : all) next->value++; }
      void e(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { if (!next) __builtin_trap(); next->value++; }
      void f(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) { auto add = [&] { next->value++; }; if (next) add(); }
      void setup() {
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)e);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)f);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)a);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)b);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)c);
        ompt_set_callback(ompt_callback_task_schedule, (ompt_callback_t)d);
      }

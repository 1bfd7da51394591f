/* A tool that counts how often each task is resumed. */
#include <omp-tools.h>

static void on_task_create(ompt_data_t *parent, ompt_data_t *task, int flags, int has_dependences,
                           const void *codeptr_ra) {
  task->value = 0;
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  next->value++;
}

static int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
  return set(ompt_callback_task_create, (ompt_callback_t)on_task_create) == ompt_set_always &&
         set(ompt_callback_task_schedule, (ompt_callback_t)on_task_schedule) == ompt_set_always;
}

static void finish(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned int omp_version, const char *runtime_version) {
  static ompt_start_tool_result_t result = {start, finish, {0}};
  return &result;
}

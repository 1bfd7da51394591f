/* A runtime with one device that offers tracing. The first argument names a defect to have. */
#include <dlfcn.h>
#include <omp-tools.h>
#include <stdlib.h>
#include <string.h>

static const char *defect;
static ompt_callback_t callbacks[64];
static ompt_callback_buffer_request_t request;
static ompt_callback_buffer_complete_t complete;
static ompt_data_t thread, region, task, target, tool;
static int has(const char *name) { return !strcmp(defect, name); }
#define CALL(name, ...) ((ompt_callback_##name##_t)callbacks[ompt_callback_##name])(__VA_ARGS__)

static int set_callback(int which, ompt_callback_t callback) {
  if (which != ompt_callback_device_initialize && which != ompt_callback_device_finalize &&
      which != ompt_callback_target_emi && which != ompt_callback_target_submit_emi)
    return ompt_set_never;
  callbacks[which] = callback;
  return ompt_set_always;
}
static int nothing(void) { return 0; }
static int always(void) { return ompt_set_always; }
static int is_ompt(void) { return ompt_record_ompt; }
static void *record_at(void *buffer, ompt_buffer_cursor_t cursor) { return (ompt_record_ompt_t *)buffer + cursor; }
static int start_trace(void *device, void *on_request, void *on_complete) {
  request = on_request, complete = on_complete;
  return 1;
}
static void *host_lookup(const char *name) { return strcmp(name, "ompt_set_callback") ? NULL : set_callback; }
static void *device_lookup(const char *name) {
  if (!strcmp(name, "ompt_set_trace_ompt")) return always;
  if (!strcmp(name, "ompt_start_trace")) return start_trace;
  if (!strcmp(name, "ompt_get_record_type")) return is_ompt;
  if (!strcmp(name, "ompt_get_record_ompt")) return record_at;
  return has("no-flush-entry") && !strcmp(name, "ompt_flush_trace") ? NULL : nothing;
}

int main(int count, char **arguments) {
  defect = arguments[1];
  ompt_start_tool_result_t *(*start)(unsigned, const char *) =
      dlsym(dlopen(getenv("OMP_TOOL_LIBRARIES"), RTLD_LAZY), "ompt_start_tool");
  ompt_start_tool_result_t *result = start(202411, "a stand-in");
  result->initialize((ompt_function_lookup_t)host_lookup, 1, &tool);
  CALL(device_initialize, 0, "mock", &thread, (ompt_function_lookup_t)device_lookup, NULL);

  ompt_id_t operation = 0;
  CALL(target_emi, ompt_target, ompt_scope_begin, 0, &task, NULL, &target, main);
  CALL(target_submit_emi, ompt_scope_beginend, &target, &operation, 1);
  CALL(target_emi, ompt_target, ompt_scope_end, 0, &task, NULL, &target, main);

  static ompt_record_ompt_t own[1];
  ompt_record_ompt_t *buffer;
  size_t bytes = 0;
  request(0, (void **)&buffer, &bytes);
  if (has("foreign-buffer")) buffer = own;
  *buffer = (ompt_record_ompt_t){.type = ompt_callback_target_submit, .target_id = target.value};
  buffer->record.target_kernel.host_op_id = operation;
  if (!has("record-kept")) complete(0, buffer, sizeof *buffer, 0, 1);
  CALL(device_finalize, 0);
  result->finalize(&tool);
}

/* Holds every answer of the runtime to what the callbacks have said. */
#include <assert.h>
#include <omp-tools.h>
#include <stdio.h>
#include <stdlib.h>

static ompt_get_task_info_t task_info;
static ompt_get_parallel_info_t parallel_info;
static ompt_get_thread_data_t thread_data;
static ompt_get_state_t state;
static ompt_get_target_info_t target_info;
static ompt_get_record_ompt_t get_record;
static ompt_advance_buffer_cursor_t advance;
static __thread ompt_data_t *own_data;
static long last_operation, has_emi_forms;

static void expect_current(ompt_data_t *task) {
  ompt_data_t *found, *below;
  ompt_frame_t *frame, *frame_below;
  int flags, answer = task_info(0, &flags, &found, &frame, NULL, NULL), level = 0;
  assert(thread_data() == own_data && answer);
  if (answer == 1) return;
  assert(found == task && frame->enter_frame.ptr);
  assert(flags & ompt_task_initial || frame->enter_frame.value < frame->exit_frame.value);
  while (task_info(++level, &flags, &below, &frame_below, NULL, NULL)) assert(below != task && below->value);
}

static void on_thread(ompt_thread_t type, ompt_data_t *data) { assert(!data->value), own_data = data; }

static void on_parallel(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region) {
  assert(!region->value && frame->enter_frame.ptr);
  expect_current(task);
  region->value = 1;
}

static void on_implicit(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task, int size, int index, int flags) {
  ompt_data_t *found;
  int found_size, number;
  expect_current(task);
  if (endpoint == ompt_scope_end) return;
  assert(!task->value), task->value = 1;
  if (flags & ompt_task_initial || parallel_info(0, &found, &found_size) == 1) return;
  assert(found == region && found_size == size && parallel_info(1, NULL, NULL) == 2);
  assert(task_info(0, NULL, NULL, NULL, &found, &number) == 2 && found == region && number == index);
}

static void on_create(ompt_data_t *parent, void *frame, ompt_data_t *task) {
  expect_current(parent);
  assert(!task->value), task->value = 1;
}

static void on_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  assert(prior->value);
  if (next) expect_current(next);
}

static void on_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, void *region, ompt_data_t *task) {
  int found = state(NULL);
  expect_current(task);
  if (kind == ompt_sync_region_taskwait) assert(found == ompt_state_wait_taskwait);
  assert(found >= ompt_state_wait_barrier && found <= ompt_state_wait_taskgroup);
}

static void on_request(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t id) {
  ompt_wait_id_t found;
  if (kind == ompt_mutex_critical) assert(state(&found) == ompt_state_wait_critical && found == id);
}

static void on_submit(ompt_scope_endpoint_t endpoint, ompt_data_t *target, ompt_id_t *operation) {
  uint64_t device;
  ompt_id_t region, found;
  assert(target_info(&device, &region, &found) == 1 && region && found);
  if (endpoint != ompt_scope_end) *operation = ++last_operation;
}

static void request(int device, ompt_buffer_t **buffer, size_t *bytes) { *buffer = malloc(*bytes); }

static void complete(int device, ompt_buffer_t *buffer, size_t bytes, ompt_buffer_cursor_t cursor, int is_ours) {
  do {
    ompt_record_ompt_t *record = get_record(buffer, cursor);
    assert(record->type == ompt_callback_target_submit_emi);
    assert(record->record.target_submit_emi.host_op_id <= (ompt_id_t)last_operation);
    assert(record->record.target_submit_emi.end_time > record->time);
    puts("traced a kernel");
  } while (advance(NULL, buffer, bytes, cursor, &cursor));
  if (is_ours) free(buffer);
}

static void on_device(int number, const char *type, ompt_device_t *device, ompt_function_lookup_t lookup) {
  if (!lookup || !has_emi_forms) return;
  get_record = (ompt_get_record_ompt_t)lookup("ompt_get_record_ompt");
  advance = (ompt_advance_buffer_cursor_t)lookup("ompt_advance_buffer_cursor");
  ((ompt_set_trace_ompt_t)lookup("ompt_set_trace_ompt"))(device, 1, ompt_callback_target_submit_emi);
  assert(((ompt_start_trace_t)lookup("ompt_start_trace"))(device, request, complete));
}

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
  int current = ompt_state_undefined, states = 0;
  const char *name;
#define ON(event, function) set(ompt_callback_##event, (ompt_callback_t)function)
  task_info = (ompt_get_task_info_t)lookup("ompt_get_task_info");
  parallel_info = (ompt_get_parallel_info_t)lookup("ompt_get_parallel_info");
  thread_data = (ompt_get_thread_data_t)lookup("ompt_get_thread_data");
  state = (ompt_get_state_t)lookup("ompt_get_state");
  target_info = (ompt_get_target_info_t)lookup("ompt_get_target_info");
  while (((ompt_enumerate_states_t)lookup("ompt_enumerate_states"))(current, &current, &name)) states++;
  assert(states >= 19 && states < 30);
  ON(thread_begin, on_thread), ON(parallel_begin, on_parallel), ON(implicit_task, on_implicit);
  ON(task_create, on_create), ON(task_schedule, on_schedule), ON(sync_region_wait, on_wait);
  ON(mutex_acquire, on_request), ON(device_initialize, on_device);
  has_emi_forms = ON(target_submit_emi, on_submit) == ompt_set_always;
  return 1;
}

static void finalize(ompt_data_t *data) {}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize};
  return &result;
}

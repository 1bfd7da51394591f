/* Makes LLVM's runtime behave in other ways. variations.yaml says which section allows each. */
#include "between.h"

enum { TRANSFER = 7, ASYNC = 16, INITIAL_DEVICE = -1 };
static __thread int is_worker, is_skipping;
static __thread ompt_data_t *waiting_task;

static const void *address(const void *given) { return makes("null-return-addresses") ? NULL : given; }

static ompt_data_t *current_region(void) {
  ompt_data_t *region = NULL;
  RUNTIME(ompt_get_parallel_info)(0, &region, NULL);
  return region;
}

static void report_region(int kind, ompt_scope_endpoint_t endpoint, ompt_data_t *task) {
  if (TOOL(sync_region)) TOOL(sync_region)(kind, endpoint, current_region(), task, NULL);
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *thread) {
  is_worker = type == ompt_thread_worker;
  TOOL(thread_begin)(type, thread);
}

static void on_thread_end(ompt_data_t *thread) {
  if (!(is_worker && makes("kept-pool"))) TOOL(thread_end)(thread);
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *task, int flags, int depends, const void *code) {
  if (flags & ompt_task_taskwait && makes("taskwait-region")) report_region(ompt_sync_region_taskwait, ompt_scope_begin, waiting_task = parent);
  TOOL(task_create)(parent, frame, task, flags, depends, address(code));
}

static void on_task_schedule(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  if (status != ompt_taskwait_complete || !wants("taskwait-region")) return TOOL(task_schedule)(prior, status, next);
  TOOL(task_schedule)(prior, status, next);
  report_region(ompt_sync_region_taskwait, ompt_scope_end, waiting_task);
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task, const void *code) {
  if (kind == ompt_sync_region_barrier_explicit && endpoint == ompt_scope_begin && makes("implementation-barriers")) {
    report_region(ompt_sync_region_barrier_implementation, ompt_scope_begin, task);
    report_region(ompt_sync_region_barrier_implementation, ompt_scope_end, task);
  }
  TOOL(sync_region)(kind, endpoint, region, task, address(code));
}

static void on_sync_region_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task, const void *code) {
  ompt_callback_sync_region_t report = (ompt_callback_sync_region_t)of_tool[ompt_callback_sync_region_wait];
  if (kind == ompt_sync_region_taskgroup && makes("no-waiting")) return;
  if (kind == ompt_sync_region_barrier_explicit && endpoint == ompt_scope_begin && makes("two-waits"))
    report(kind, ompt_scope_begin, region, task, NULL), report(kind, ompt_scope_end, region, task, NULL);
  report(kind, endpoint, region, task, address(code));
}

static void on_masked(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task, const void *code) {
  if (!makes("skipped-pairs")) TOOL(masked)(endpoint, region, task, address(code));
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t id, const void *code) {
  if ((is_skipping = !is_skipping) && makes("skipped-events")) return;
  if (kind == ompt_mutex_critical && makes("no-implementation")) impl = ompt_mutex_impl_none;
  TOOL(mutex_acquire)(kind, hint, impl, id, address(code));
}

static void on_device_initialize(int number, const char *type, ompt_device_t *device, ompt_function_lookup_t entries, const char *manual) {
  TOOL(device_initialize)(number, type, device, makes("untraced-device") ? NULL : entries, manual);
}

static void on_device_load(int number, const char *file, int64_t offset, void *vma, size_t bytes, void *on_host, void *on_device, uint64_t id) {
  if (makes("unknown-device-code")) file = NULL, offset = -1, vma = on_host = on_device = (void *)~0ull;
  TOOL(device_load)(number, file, offset, vma, bytes, on_host, on_device, id);
}

static ompt_data_t *target_task(ompt_data_t *given) { return makes("merged-target-tasks") ? NULL : given; }

static void on_target_emi(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int number, ompt_data_t *task, ompt_data_t *own_task, ompt_data_t *data, const void *code) {
  TOOL(target_emi)(kind, endpoint, number, task, target_task(own_task), data, code);
}

static void on_target_data_op_emi(ompt_scope_endpoint_t endpoint, ompt_data_t *task, ompt_data_t *data, ompt_id_t *id, ompt_target_data_op_t type,
                                  void *source, int from, void *destination, int to, size_t bytes, const void *code) {
  int host = ((int (*)(void))dlsym(RTLD_DEFAULT, "omp_get_initial_device"))();
  int moves = type == ompt_target_data_transfer_to_device || type == ompt_target_data_transfer_from_device;
  if (makes("whole-operations") && endpoint == ompt_scope_begin) return;
  if (wants("whole-operations")) endpoint = ompt_scope_beginend;
  if (moves && makes("transfers-of-6.0")) type = TRANSFER;
  if (moves && data && makes("asynchronous-transfers")) type += ASYNC;
  if (makes("host-by-its-alias")) from = from == host ? INITIAL_DEVICE : from, to = to == host ? INITIAL_DEVICE : to;
  TOOL(target_data_op_emi)(endpoint, target_task(task), data, id, type, source, from, destination, to, bytes, code);
}

static ompt_set_result_t registered(ompt_callbacks_t which, ompt_callback_t callback) {
  static const ompt_callback_t own[CALLBACKS] = {
      OWN(thread_begin), OWN(thread_end), OWN(task_create), OWN(task_schedule), OWN(sync_region), OWN(sync_region_wait),
      OWN(masked), OWN(mutex_acquire), OWN(device_initialize), OWN(device_load), OWN(target_emi), OWN(target_data_op_emi)};
  int is_dispensable = which == ompt_callback_dispatch || which == ompt_callback_flush || which == ompt_callback_task_dependence;
  if (is_dispensable && makes("refused-callbacks")) return ompt_set_never;
  ompt_set_result_t answer = RUNTIME(ompt_set_callback)(which, own[which] ?: callback);
  if (which == ompt_callback_masked && wants("skipped-pairs")) return ompt_set_sometimes_paired;
  return which == ompt_callback_mutex_acquire && wants("skipped-events") ? ompt_set_sometimes : answer;
}

static int get_task_info(int level, int *flags, ompt_data_t **task, ompt_frame_t **frame, ompt_data_t **region, int *number) {
  int type, answer = RUNTIME(ompt_get_task_info)(level, &type, NULL, NULL, NULL, NULL);
  if (answer == 2 && !level && makes("unavailable-information")) return 1;
  answer = RUNTIME(ompt_get_task_info)(level, flags, task, frame, region, number);
  if (answer == 2 && flags && makes("type-only")) *flags &= ompt_task_initial | ompt_task_implicit | ompt_task_explicit | ompt_task_target;
  if (answer == 2 && region && type & ompt_task_initial && makes("no-initial-region")) *region = NULL;
  return answer;
}

static int get_parallel_info(int level, ompt_data_t **region, int *size) {
  if (!level && RUNTIME(ompt_get_parallel_info)(level, NULL, NULL) == 2 && makes("unavailable-regions")) return 1;
  return RUNTIME(ompt_get_parallel_info)(level, region, size);
}

static int get_state(ompt_wait_id_t *id) {
  int state = RUNTIME(ompt_get_state)(id);
  return state == ompt_state_wait_lock && makes("general-wait-state") ? ompt_state_wait_mutex : state;
}

static uint64_t get_unique_id(void) { return RUNTIME(ompt_get_unique_id)() * 0x9E3779B97F4A7C15u; }
static int unknown(void) { return -1; }

static ompt_interface_fn_t replaced(const char *name) {
  if (!strcmp(name, "ompt_get_task_info")) return (ompt_interface_fn_t)get_task_info;
  if (!strcmp(name, "ompt_get_parallel_info")) return (ompt_interface_fn_t)get_parallel_info;
  if (!strcmp(name, "ompt_get_state")) return (ompt_interface_fn_t)get_state;
  if (!strcmp(name, "ompt_get_unique_id") && makes("scattered-ids")) return (ompt_interface_fn_t)get_unique_id;
  if (!strcmp(name, "ompt_get_proc_id") && makes("no-places")) return (ompt_interface_fn_t)unknown;
  return NULL;
}

static void *live_idly(void *unused) {
  ompt_data_t thread = ompt_data_none;
  TOOL(thread_begin)(ompt_thread_other, &thread);
  TOOL(thread_end)(&thread);
  return NULL;
}

static void started(void) {
  pthread_t other;
  if (TOOL(thread_begin) && TOOL(thread_end) && makes("other-threads") && !pthread_create(&other, NULL, live_idly, NULL))
    pthread_join(other, NULL);
}

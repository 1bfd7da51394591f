/* A small profiler that is correct unless PLANTED_BUG names one of its bugs. The bugs are mistakes
   about order, lifetime and optional values; each `BUG("name")` is one. */
#include <omp-tools.h>
#include <stdlib.h>
#include <string.h>

static const char *planted;
#define BUG(name) (planted && !strcmp(planted, name))
#define ADD(place, amount) __atomic_add_fetch(&(place), amount, __ATOMIC_SEQ_CST)

typedef struct { int users, size; long *member_events; ompt_data_t *data; } region_t;
typedef struct { int is_over; region_t *region; ompt_data_t *parent; void *work, *barrier, *thread;
                 const ompt_dependence_t *dependences; } task_t;
typedef struct { void *request; } thread_t;

static ompt_get_thread_data_t get_thread_data;
static ompt_get_task_info_t get_task_info;
static ompt_get_unique_id_t get_unique_id;
static ompt_get_proc_id_t get_proc_id;
static int pairs_work, pairs_barriers, pairs_requests;
static long total, *totals;
static thread_t *main_thread;
static struct { int is_held; } mutexes[4096];

static void require(int condition) { if (!condition) abort(); }
static void use(const volatile void *pointer) { ADD(total, *(const volatile char *)pointer); }
static thread_t *this_thread(void) { return get_thread_data()->ptr; }

static void release_region(region_t *region) {
  if (region && !ADD(region->users, -1)) free(region->member_events), free(region);
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *data) {
  static int count;
  thread_t *thread = data->ptr = calloc(1, sizeof *thread);
  if (BUG("threads-are-initial-or-worker")) require(type == ompt_thread_initial || type == ompt_thread_worker);
  if (BUG("one-initial-thread") && type == ompt_thread_initial) require(!main_thread), main_thread = thread;
  if (BUG("at-most-16-threads")) require(ADD(count, 1) <= 16);
  if (BUG("ids-index-an-array")) { static char seen[1 << 20]; seen[get_unique_id() % ((uint64_t)1 << 40)] = 1; }
  if (BUG("processor-is-known")) require(get_proc_id() >= 0);
}

static void on_thread_end(ompt_data_t *data) { free(data->ptr); }

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *data,
                              unsigned requested, int flags, const void *code) {
  region_t *region = data->ptr = calloc(1, sizeof *region);
  *region = (region_t){.users = 1, .size = requested, .member_events = calloc(requested, sizeof(long)), .data = data};
  if (BUG("return-address-is-given")) use(code);
}

static void on_parallel_end(ompt_data_t *data, ompt_data_t *task, int flags, const void *code) {
  region_t *region = data->ptr;
  if (BUG("workers-end-before-the-region")) require(region->users == 1);
  if (BUG("waits-for-its-workers")) while (ADD(region->users, 0) > 1) {}
  if (!BUG("leaks-regions")) release_region(region);
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *region_data, ompt_data_t *data,
                             unsigned size, unsigned index, int flags) {
  if (endpoint == ompt_scope_begin) {
    task_t *task = data->ptr = calloc(1, sizeof *task);
    if (BUG("initial-task-has-a-region")) use(region_data->ptr);
    if (flags & ompt_task_initial) return;
    ADD((task->region = region_data->ptr)->users, 1);
    if (BUG("team-is-as-requested")) require((int)size == task->region->size);
    task->region->member_events[index]++;
    return;
  }
  task_t *task = data->ptr;
  if (BUG("region-at-the-task's-end")) use(region_data);
  if (BUG("size-at-the-task's-end")) ADD(total, 100 / size);
  if (BUG("keeps-the-region's-data") && task->region) use(task->region->data);
  release_region(task->region);
  free(task);
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *data, int flags,
                           int has_dependences, const void *code) {
  ompt_data_t *region = NULL;
  if (BUG("task-has-a-region") && get_task_info(0, NULL, NULL, NULL, &region, NULL) == 2) use(region);
  if (flags & ompt_task_merged) return;
  task_t *task = data->ptr = calloc(1, sizeof *task);
  task->parent = parent;
}

static void end_task(ompt_data_t *data) { free(data->ptr), data->ptr = NULL; }

static void on_task_schedule(ompt_data_t *prior_data, ompt_task_status_t status, ompt_data_t *next_data) {
  task_t *prior = prior_data->ptr, *next = next_data ? next_data->ptr : NULL;
  int is_fulfilment = status == ompt_task_early_fulfill || status == ompt_task_late_fulfill;
  ompt_data_t *current = NULL;
  if (BUG("next-task-after-taskwait") && !is_fulfilment) use(next_data);
  if (BUG("inquiry-always-answers")) get_task_info(0, NULL, &current, NULL, NULL, NULL), use(current);
  if (BUG("fulfilled-after-its-body") && is_fulfilment) require(prior->is_over);
  if (BUG("tasks-stay-on-their-thread") && next) require(!next->thread || next->thread == this_thread()), next->thread = this_thread();
  if (BUG("parent-outlives-its-children") && status == ompt_task_complete) use(prior->parent);
  if (BUG("detached-task-is-gone") && status == ompt_task_late_fulfill) use(prior);
  if (status == ompt_task_detach) prior->is_over = 1;
  if (status == ompt_task_complete || status == ompt_task_late_fulfill || status == ompt_taskwait_complete ||
      (status == ompt_task_cancel && !BUG("leaks-cancelled-tasks")) || (status == ompt_task_detach && BUG("detached-task-is-gone"))) {
    if (BUG("keeps-the-dependences") && prior && prior->dependences) use(prior->dependences);
    end_task(prior_data);
  }
}

static void on_cancel(ompt_data_t *data, int flags, const void *code) {
  if (flags & ompt_cancel_discarded_task && !BUG("leaks-cancelled-tasks")) end_task(data);
}

static void on_dependences(ompt_data_t *data, const ompt_dependence_t *dependences, int count) {
  if (data->ptr) ((task_t *)data->ptr)->dependences = dependences;
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region,
                           ompt_data_t *data, const void *code) {
  task_t *task = data->ptr;
  if (BUG("region-at-the-barrier's-end")) use(region);
  if (BUG("knows-only-the-kinds-of-5.0")) require(kind <= ompt_sync_region_reduction);
  if (!pairs_barriers || kind == ompt_sync_region_taskgroup || kind == ompt_sync_region_taskwait) return;
  if (endpoint == ompt_scope_begin) task->barrier = malloc(8);
  else use(task->barrier), free(task->barrier), task->barrier = NULL;
}

static void on_work(ompt_work_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *data,
                    uint64_t count, const void *code) {
  task_t *task = data->ptr;
  if (type == ompt_work_taskloop || !pairs_work) return;
  if (endpoint == ompt_scope_begin) free(task->work), task->work = calloc(1, 8);
  else free(task->work), task->work = NULL;
}

static void on_dispatch(ompt_data_t *region, ompt_data_t *data, ompt_dispatch_t kind, ompt_data_t instance) {
  if (BUG("dispatch-implies-work") && kind == ompt_dispatch_section) use(((task_t *)data->ptr)->work);
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  if (BUG("release-precedes-the-next-holder") && kind == ompt_mutex_critical) require(!__atomic_exchange_n(&mutexes[id / 8 % 4093].is_held, 1, __ATOMIC_SEQ_CST));
  this_thread()->request = NULL;
}

static void on_mutex_released(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  if (BUG("release-precedes-the-next-holder")) __atomic_store_n(&mutexes[id / 8 % 4093].is_held, 0, __ATOMIC_SEQ_CST);
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned hint, unsigned impl, ompt_wait_id_t id, const void *code) {
  if (BUG("every-request-succeeds") && pairs_requests && kind == ompt_mutex_test_lock) require(!this_thread()->request);
  this_thread()->request = kind == ompt_mutex_test_lock ? &total : NULL;
}

static void on_device_initialize(int number, const char *type, ompt_device_t *device, ompt_function_lookup_t lookup, const char *text) {
  if (lookup || BUG("device-has-a-lookup")) lookup("ompt_get_device_time");
}

static void on_target(ompt_target_t kind, ompt_scope_endpoint_t endpoint, int device, ompt_data_t *task,
                      ompt_data_t *target_task, ompt_data_t *target, const void *code) {
  if (BUG("target-has-a-task")) use(target_task);
}

static void free_totals(void) { free(totals), totals = NULL; }

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
#define ON(event, function) set(ompt_callback_##event, (ompt_callback_t)function)
  planted = getenv("PLANTED_BUG");
  get_thread_data = (ompt_get_thread_data_t)lookup("ompt_get_thread_data");
  get_task_info = (ompt_get_task_info_t)lookup("ompt_get_task_info");
  get_unique_id = (ompt_get_unique_id_t)lookup("ompt_get_unique_id");
  get_proc_id = (ompt_get_proc_id_t)lookup("ompt_get_proc_id");
  totals = calloc(1, sizeof *totals);
  if (BUG("exit-handler-runs-last")) atexit(free_totals);
  ON(thread_begin, on_thread_begin), ON(thread_end, on_thread_end), ON(implicit_task, on_implicit_task);
  ON(parallel_begin, on_parallel_begin), ON(parallel_end, on_parallel_end);
  ON(task_create, on_task_create), ON(task_schedule, on_task_schedule), ON(cancel, on_cancel);
  ON(dependences, on_dependences), ON(dispatch, on_dispatch);
  ON(device_initialize, on_device_initialize), ON(target_emi, on_target);
  pairs_work = ON(work, on_work) >= ompt_set_sometimes_paired;
  pairs_barriers = ON(sync_region, on_sync_region) >= (BUG("sometimes-is-always") ? ompt_set_sometimes : ompt_set_sometimes_paired);
  pairs_requests = ON(mutex_acquire, on_mutex_acquire) == ompt_set_always;
  pairs_requests &= ON(mutex_acquired, on_mutex_acquired) == ompt_set_always;
  if (ON(mutex_released, on_mutex_released) != ompt_set_always) ON(mutex_acquired, NULL), pairs_requests = 0;
  return 1;
}

static void finalize(ompt_data_t *data) { *totals = total, free_totals(); }

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize};
  return &result;
}

/* A profiler that is correct unless PLANTED_BUG names one of its bugs. Each `BUG("name")` is one,
   and changes only the numbers. It prints them as examples/profiler/verify.py reads them. */
#include <omp-tools.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *planted;
#define BUG(name) (planted && !strcmp(planted, name))

#define MEASURES(X) \
  X(threads) X(parallel_regions) X(implicit_tasks) X(explicit_tasks) X(barriers) X(taskgroups) X(loops) \
  X(singles) X(lock_acquisitions) X(transfers) X(transferred_bytes) X(mutex_waits) X(mutex_holds)
#define FIELD(name) _Atomic long name;
static struct { MEASURES(FIELD) } counts, times;

enum { MAX_GROUPS = 16, MAX_LOCKS = 1021 };
typedef struct { int is_explicit, has_run, groups; long began, resumed, barrier, work, group[MAX_GROUPS]; } task_t;
static _Thread_local long requested, thread_region, thread_barrier;
static long taken[MAX_LOCKS];

static long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

static long since(long start) { return BUG("intervals-have-32-bits") ? (uint32_t)(now() - start) : now() - start; }

static void on_thread_begin(ompt_thread_t type, ompt_data_t *data) {
  static _Atomic int initial_threads;
  data->value = now();
  if (BUG("one-initial-thread") && type == ompt_thread_initial && initial_threads++) return;
  counts.threads++;
}

static void on_thread_end(ompt_data_t *data) { times.threads += since(data->value); }

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *data, unsigned size, int flags, const void *code) {
  if (code || !BUG("regions-need-an-address")) counts.parallel_regions++;
  if (BUG("teams-are-as-requested") && flags & ompt_parallel_team) counts.implicit_tasks += size;
  data->value = thread_region = now();
}

static void on_parallel_end(ompt_data_t *data, ompt_data_t *task, int flags, const void *code) {
  times.parallel_regions += since(BUG("regions-do-not-nest") ? thread_region : (long)data->value);
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *data, unsigned size, unsigned index, int flags) {
  int is_counted = BUG("initial-tasks-are-never-implicit") ? flags & ompt_task_implicit : !(flags & ompt_task_initial);
  if (endpoint == ompt_scope_begin) {
    ((task_t *)(data->ptr = calloc(1, sizeof(task_t))))->began = now();
    if (is_counted && !BUG("teams-are-as-requested")) counts.implicit_tasks++;
    return;
  }
  if (is_counted) times.implicit_tasks += since(((task_t *)data->ptr)->began);
  free(data->ptr), data->ptr = NULL;
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *data, int flags, int dependences, const void *code) {
  if (!(flags & ompt_task_explicit)) { counts.explicit_tasks += BUG("every-created-task-is-explicit"); return; }
  if (!(flags & ompt_task_merged)) ((task_t *)(data->ptr = calloc(1, sizeof(task_t))))->is_explicit = 1;
  if (!BUG("every-task-runs")) counts.explicit_tasks++;
}

static void end_task(ompt_data_t *data) { free(data->ptr), data->ptr = NULL; }

static void on_task_schedule(ompt_data_t *prior_data, ompt_task_status_t status, ompt_data_t *next_data) {
  task_t *prior = prior_data->ptr, *next = next_data ? next_data->ptr : NULL;
  int stops = status != ompt_task_early_fulfill || BUG("a-fulfilment-stops-the-task");
  if (BUG("only-the-last-part-of-a-task-counts") && status == ompt_task_yield) stops = 0;
  if (BUG("a-detached-task-runs-until-fulfilled") && status == ompt_task_detach) stops = 0;
  if (stops && prior && prior->resumed) times.explicit_tasks += since(prior->resumed), prior->resumed = 0;
  if (next && next->is_explicit && !(next->resumed && status == ompt_task_cancel)) {
    next->resumed = now();
    if (BUG("every-task-runs") && !next->has_run++) counts.explicit_tasks++;
  }
  if (status == ompt_task_complete || status == ompt_task_cancel || status == ompt_task_late_fulfill) end_task(prior_data);
}

static void on_cancel(ompt_data_t *data, int flags, const void *code) {
  if (flags & ompt_cancel_discarded_task) end_task(data);
}

static void on_sync_region(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *data, const void *code) {
  task_t *task = data->ptr;
  int begins = endpoint == ompt_scope_begin;
  if (kind == ompt_sync_region_taskwait) return;
  if (kind == ompt_sync_region_taskgroup) {
    unsigned depth = BUG("taskgroups-do-not-nest") ? 0 : begins ? task->groups++ : --task->groups;
    if (begins) counts.taskgroups++, task->group[depth % MAX_GROUPS] = now();
    else times.taskgroups += since(task->group[depth % MAX_GROUPS]);
    return;
  }
  if (BUG("no-barriers-of-the-runtime's-own") && kind == ompt_sync_region_barrier_implementation) return;
  if (begins) counts.barriers++, task->barrier = thread_barrier = now();
  else times.barriers += since(BUG("a-thread-is-in-one-barrier") ? thread_barrier : task->barrier);
}

static void on_work(ompt_work_t type, ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *data, uint64_t count, const void *code) {
  task_t *task = data->ptr;
  int has_schedule = type >= 10 && type <= 13;
  if (type == ompt_work_single_executor && endpoint == ompt_scope_begin) counts.singles++;
  if (type != ompt_work_loop && (!has_schedule || BUG("loops-have-one-type"))) return;
  if (endpoint == ompt_scope_begin) counts.loops++, task->work = now();
  else if (count || !BUG("a-loop's-end-has-its-count")) times.loops += since(task->work);
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned hint, unsigned implementation, ompt_wait_id_t id, const void *code) {
  if (!requested || !BUG("every-request-is-granted")) requested = now();
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  int is_test = kind == ompt_mutex_test_lock || kind == ompt_mutex_test_nest_lock;
  if (kind == ompt_mutex_lock || kind == ompt_mutex_nest_lock || (is_test && !BUG("a-test-takes-no-lock"))) counts.lock_acquisitions++;
  times.mutex_waits += since(requested), requested = 0;
  if (BUG("release-precedes-the-next-holder")) taken[id % MAX_LOCKS] = now();
  else times.mutex_holds -= now();
}

static void on_mutex_released(ompt_mutex_t kind, ompt_wait_id_t id, const void *code) {
  times.mutex_holds += now() - taken[id % MAX_LOCKS];
}

static void count_transfer(ompt_target_data_op_t type, size_t bytes) {
  enum { TO_DEVICE = 2, FROM_DEVICE = 3, EITHER_WAY = 7 };
  if (type == TO_DEVICE || type == FROM_DEVICE || (type == EITHER_WAY && !BUG("transfers-have-a-direction")))
    counts.transfers++, counts.transferred_bytes += bytes;
}

static void on_data_op_emi(ompt_scope_endpoint_t endpoint, ompt_data_t *task, ompt_data_t *target, ompt_id_t *id, ompt_target_data_op_t type,
                           void *source, int from, void *destination, int to, size_t bytes, const void *code) {
  if (BUG("every-operation-has-its-own-end") ? endpoint == ompt_scope_end : endpoint != ompt_scope_begin) count_transfer(type, bytes);
}

static void on_data_op(ompt_id_t target, ompt_id_t id, ompt_target_data_op_t type, void *source, int from, void *destination, int to,
                       size_t bytes, const void *code) {
  count_transfer(type, bytes);
}

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
#define ON(event, function) (set(ompt_callback_##event, (ompt_callback_t)function) == ompt_set_always)
  planted = getenv("PLANTED_BUG");
  return ON(thread_begin, on_thread_begin) && ON(thread_end, on_thread_end) && ON(implicit_task, on_implicit_task) &&
         ON(parallel_begin, on_parallel_begin) && ON(parallel_end, on_parallel_end) && ON(task_create, on_task_create) &&
         ON(task_schedule, on_task_schedule) && ON(cancel, on_cancel) && ON(sync_region, on_sync_region) && ON(work, on_work) &&
         ON(mutex_acquire, on_mutex_acquire) && ON(mutex_acquired, on_mutex_acquired) && ON(mutex_released, on_mutex_released) &&
         (ON(target_data_op_emi, on_data_op_emi) || ON(target_data_op, on_data_op));
}

static void finalize(ompt_data_t *data) {
#define COUNT(name) printf("counts " #name " %ld\n", (long)counts.name);
#define TIME(name) printf("nanoseconds " #name " %ld\n", (long)times.name);
  COUNT(threads) COUNT(parallel_regions) COUNT(implicit_tasks) COUNT(explicit_tasks) COUNT(barriers) COUNT(taskgroups)
  COUNT(loops) COUNT(singles) COUNT(lock_acquisitions) COUNT(transfers) COUNT(transferred_bytes)
  TIME(threads) TIME(parallel_regions) TIME(implicit_tasks) TIME(explicit_tasks) TIME(barriers) TIME(taskgroups)
  TIME(loops) TIME(mutex_waits) TIME(mutex_holds)
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize};
  return &result;
}

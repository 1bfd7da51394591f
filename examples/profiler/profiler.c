/* A small profiler. As the program ends, it prints what it counted, and times in nanoseconds. */
#include <inttypes.h>
#include <omp-tools.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

static _Atomic uint64_t threads, regions, implicit_tasks, explicit_tasks, acquisitions;
static _Atomic uint64_t region_time, barrier_time, mutex_wait_time;
static _Thread_local uint64_t requested_at;
static int times_barriers, times_mutexes;

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *thread) { threads++; }

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region,
                              unsigned int requested, int flags, const void *code) {
  regions++;
  region->value = now();
}

static void on_parallel_end(ompt_data_t *region, ompt_data_t *task, int flags, const void *code) {
  region_time += now() - region->value;
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *task,
                             unsigned int size, unsigned int index, int flags) {
  if (endpoint == ompt_scope_begin && !(flags & ompt_task_initial)) implicit_tasks++;
}

/* A taskwait with dependences also creates a task, which is not explicit. */
static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *task,
                           int flags, int has_dependences, const void *code) {
  if (flags & ompt_task_explicit) explicit_tasks++;
}

/* A thread that waits may run a task with a region and a barrier of its own. So the task keeps the
   start of the wait, and not the thread. */
static void on_wait(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t *region,
                    ompt_data_t *task, const void *code) {
  if (kind == ompt_sync_region_taskwait || kind == ompt_sync_region_taskgroup) return;
  if (endpoint == ompt_scope_begin) task->value = now();
  else barrier_time += now() - task->value;
}

static void on_mutex_acquire(ompt_mutex_t kind, unsigned int hint, unsigned int implementation,
                             ompt_wait_id_t mutex, const void *code) {
  requested_at = now();
}

static void on_mutex_acquired(ompt_mutex_t kind, ompt_wait_id_t mutex, const void *code) {
  acquisitions++;
  mutex_wait_time += now() - requested_at;
}

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *tool) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
#define ON(event, function) (set(ompt_callback_##event, (ompt_callback_t)function) == ompt_set_always)
  /* A runtime need not report these. */
  times_barriers = ON(sync_region_wait, on_wait);
  times_mutexes = ON(mutex_acquire, on_mutex_acquire) && ON(mutex_acquired, on_mutex_acquired);
  return ON(thread_begin, on_thread_begin) && ON(parallel_begin, on_parallel_begin) &&
         ON(parallel_end, on_parallel_end) && ON(implicit_task, on_implicit_task) &&
         ON(task_create, on_task_create);
}

static void print(const char *name, uint64_t number) { printf("%s %" PRIu64 "\n", name, number); }

static void finalize(ompt_data_t *tool) {
  print("counts threads", threads);
  print("counts parallel_regions", regions);
  print("counts implicit_tasks", implicit_tasks);
  print("counts explicit_tasks", explicit_tasks);
  print("nanoseconds parallel_regions", region_time);
  if (times_barriers) print("nanoseconds barrier_waits", barrier_time);
  if (times_mutexes) print("counts mutex_acquisitions", acquisitions);
  if (times_mutexes) print("nanoseconds mutex_waits", mutex_wait_time);
}

ompt_start_tool_result_t *ompt_start_tool(unsigned int version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize, {0}};
  return &result;
}

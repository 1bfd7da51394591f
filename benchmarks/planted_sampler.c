/* A sampling profiler that is correct unless PLANTED_BUG names one of its bugs. Each `BUG("name")`
   is one, and shows only in the signal handler. */
#include <omp-tools.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

static const char *planted;
#define BUG(name) (planted && !strcmp(planted, name))
#define ADD(place) __atomic_add_fetch(&(place), 1, __ATOMIC_RELAXED)

enum { STATES = 0x200, MAX_PATH = 64 };
typedef struct { long samples; } task_t;
typedef struct { long by_state[STATES]; } thread_t;

static ompt_get_task_info_t get_task_info;
static ompt_get_parallel_info_t get_parallel_info;
static ompt_get_state_t get_state;
static __thread thread_t *volatile self __attribute__((tls_model("initial-exec")));
static pthread_mutex_t totals_lock = PTHREAD_MUTEX_INITIALIZER;
static long regions, totals, *all_samples;

static void require(int condition) { if (!condition) abort(); }

static void attribute_to_task(void) {
  ompt_data_t *data = NULL;
  ompt_frame_t *frame = NULL;
  int flags = 0, answer = get_task_info(0, &flags, &data, &frame, NULL, NULL);
  if (BUG("a-thread-always-has-a-task") ? answer == 1 : BUG("information-is-always-available") ? !answer : answer != 2) return;
  task_t *task = data->ptr;
  if (task || BUG("a-running-task-has-been-announced")) ADD(task->samples);
  if (frame->exit_frame.ptr || (BUG("a-running-task-has-an-exit-frame") && !(flags & ompt_task_initial)))
    totals += *(volatile char *)frame->exit_frame.ptr;
}

static void walk_regions(void) {
  ompt_data_t *region;
  int level = 0;
  for (; level < MAX_PATH && get_parallel_info(level, &region, NULL) == 2; level++)
    if (BUG("every-region-has-begun") || region->ptr) ADD(*(long *)region->ptr);
  if (BUG("regions-nest-eight-deep")) require(level <= 8);
}

static void on_sample(int number) {
  if (BUG("the-timer-outlives-the-tool")) ADD(*all_samples);
  if (!self && !BUG("only-announced-threads-are-sampled")) return;
  ADD(self->by_state[get_state(NULL) % STATES]);
  if (BUG("states-are-work-or-wait")) require(get_state(NULL) < ompt_state_idle);
  if (BUG("shares-a-lock-with-a-callback")) pthread_mutex_lock(&totals_lock), totals++, pthread_mutex_unlock(&totals_lock);
  attribute_to_task();
  walk_regions();
}

static void on_thread_begin(ompt_thread_t type, ompt_data_t *data) { self = calloc(1, sizeof *self); }

static void on_thread_end(ompt_data_t *data) {
  thread_t *ended = self;
  self = NULL, free(ended);
}

static void on_parallel_begin(ompt_data_t *task, const ompt_frame_t *frame, ompt_data_t *region, unsigned size, int flags, const void *code) {
  pthread_mutex_lock(&totals_lock), region->ptr = &regions, pthread_mutex_unlock(&totals_lock);
}

static void on_implicit_task(ompt_scope_endpoint_t endpoint, ompt_data_t *region, ompt_data_t *data, unsigned size, unsigned index, int flags) {
  static task_t any_implicit;
  data->ptr = endpoint == ompt_scope_begin ? &any_implicit : NULL;
}

static void on_task_create(ompt_data_t *parent, const ompt_frame_t *frame, ompt_data_t *data, int flags, int dependences, const void *code) {
  static task_t any_explicit;
  data->ptr = &any_explicit;
}

static void set_timer(int microseconds) { setitimer(ITIMER_PROF, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL); }

static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
  ompt_set_callback_t set = (ompt_set_callback_t)lookup("ompt_set_callback");
#define ON(event, function) set(ompt_callback_##event, (ompt_callback_t)function)
  planted = getenv("PLANTED_BUG");
  get_task_info = (ompt_get_task_info_t)lookup("ompt_get_task_info");
  get_parallel_info = (ompt_get_parallel_info_t)lookup("ompt_get_parallel_info");
  get_state = (ompt_get_state_t)lookup("ompt_get_state");
  all_samples = calloc(1, sizeof *all_samples);
  ON(thread_begin, on_thread_begin), ON(thread_end, on_thread_end), ON(parallel_begin, on_parallel_begin);
  ON(implicit_task, on_implicit_task), ON(task_create, on_task_create);
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_sample, .sa_flags = SA_RESTART}, NULL);
  set_timer(5000);
  return 1;
}

static void finalize(ompt_data_t *data) {
  if (!BUG("the-timer-outlives-the-tool")) set_timer(0);
  free(all_samples), all_samples = NULL;
}

ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
  static ompt_start_tool_result_t result = {initialize, finalize};
  return &result;
}

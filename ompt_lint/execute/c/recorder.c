/* The recording tool. The files named generated-*.h come from spec/; see recorder_source.py. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>

typedef union { uint64_t value; void *ptr; } data_t;
typedef struct { data_t variable; int dependence_type; } dependence_t;
typedef struct { const char *name; int event; void (*function)(void); const char *older; } callback_t;
typedef void *(*lookup_t)(const char *);

#include "generated-constants.h"
#include "log.c"

/* It fills a cache line, or each new id would evict what every event reads. */
static struct { _Alignas(64) uint64_t last; } ids;
/* The least rarity at which the entry points are asked. */
static int inquiring, asks_from;
static int (*get_task_info)(int, int *, data_t **, void **, data_t **, int *);

/* Returns what the object held before, which should be nothing. */
static inline uint64_t give_id(data_t *data) {
  if (!data) return 0;
  uint64_t before = data->value;
  data->value = next(&ids.last);
  return before;
}

#include "generated-records.h"
#include "modules.c"
#include "offload.c"
#include "inquire.c"
#include "chains.c"
#include "pace.c"
#include "rarity.c"
#include "thinning.c"
#include "generated-callbacks.h"
#include "marks.c"

enum { CALLBACKS = sizeof callbacks / sizeof *callbacks };
static struct { const char *name; int answer; } answers[2 * CALLBACKS];
static int answer_count, forked_from, pid;
static unsigned omp_version;
static const char *runtime_version, *library, *thread_library;

static const char *rank_variable(void) {
  const char *const *name = rank_variables;
  while (*name && !getenv(*name)) name++;
  return *name;
}

static void note_the_process(void) {
  const char *job = getenv("OMPT_LINT_JOB"), *ranked_by = rank_variable();
  int rank = ranked_by ? atoi(getenv(ranked_by)) : 0;
  unsigned absent = (forked_from ? 0 : NO_process_forked_from) | (ranked_by ? 0 : NO_process_rank | NO_process_ranked_by) |
                    (inquiring ? 0 : NO_process_inquire) | (job ? 0 : NO_process_job) |
                    (thread_library ? 0 : NO_process_thread_library);
  note_process_without(absent, omp_version, runtime_version, library, pid, started, forked_from, rank, inquiring, job, ranked_by, thread_library);
  for (int index = 0; index < answer_count; index++) note_registered(answers[index].name, answers[index].answer);
}

static int start_trace(void) {
  preamble_t *log = open_log(layout_table, sizeof layout_table - 1);
  pid = getpid();
  started = now();
  __atomic_store_n(&trace, log, __ATOMIC_RELEASE);
  return log != NULL;
}

/* A child gets its trace with its first event, so one that only calls exec leaves none. */
static enum { SETTLED, DUE, STARTING } child_trace;

static void leave_parent_trace(void) {
  forked_from = pid ? pid : forked_from;
  trace = NULL;
  forget_parts();
  last_thread = thread_number = 0;
  child_trace = DUE;
  forget_modules();
}

static preamble_t *trace_of_forked_child(void) {
  __typeof__(child_trace) due = DUE;
  sigset_t all, before;
  int saved_errno = errno;
  if (LOAD(child_trace) == SETTLED) return LOAD(trace);
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  if (SWAP(child_trace, due, STARTING)) {
    if (start_trace()) note_the_process();
    __atomic_store_n(&child_trace, SETTLED, __ATOMIC_RELEASE);
  }
  while (LOAD(child_trace) == STARTING) sched_yield();
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  errno = saved_errno;
  return LOAD(trace);
}

static int is_listed(const char *list, const char *name) {
  size_t length = strlen(name);
  for (const char *at = list; (at = strstr(at, name)); at += length)
    if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length])) return 1;
  return 0;
}

static void register_callback(int (*set_callback)(int, void (*)(void)), const callback_t *callback) {
  int answer = set_callback(callback->event, callback->function);
  answers[answer_count].name = callback->name;
  answers[answer_count++].answer = answer;
  awaits_devices |= !strncmp(callback->name, "target", 6) && answer == ompt_set_always;
  /* A runtime that refuses a callback may still know its older form. */
  if (!callback->older || answer >= FIRST_DISPATCHING_ANSWER) return;
  set_callback(callback->event, NULL);
  for (const callback_t *older = callbacks; older < callbacks + CALLBACKS; older++)
    if (!strcmp(older->name, callback->older)) register_callback(set_callback, older);
}

/* Among the runtime and the libraries that it needs. A program's own use of one does not matter. */
static const char *user_level_threads_of(const char *runtime) {
  void *handle = runtime ? dlopen(runtime, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  int index = 0;
  while (handle && thread_libraries[index].symbol && !dlsym(handle, thread_libraries[index].symbol)) index++;
  if (handle) dlclose(handle);
  return handle ? thread_libraries[index].name : NULL;
}

enum { FROM_START = 1, FROM_INITIALIZER };

static void check_start_arguments(const data_t *tool_data) {
  int is_version = 0;
  for (const unsigned *version = openmp_versions; *version; version++) is_version |= omp_version == *version;
  /* A preview of a later version has a date of its own. */
  record_answer("ompt_start_tool", "omp_version", is_version || omp_version > LATEST_OPENMP ? omp_version : openmp_versions[0], omp_version);
  record_answer("ompt_start_tool", "whether runtime_version is a text", 1, runtime_version && *runtime_version);
  record_answer("tool_data", "its value in the initializer", FROM_START, tool_data ? tool_data->value : 0);
}

static int initialize(lookup_t lookup, int initial_device_num, data_t *tool_data) {
  int (*set_callback)(int, void (*)(void)) = (int (*)(int, void (*)(void)))lookup("ompt_set_callback");
  const char *wanted = getenv("OMPT_LINT_CALLBACKS");
  Dl_info runtime;
  notes_chains = getenv("OMPT_LINT_CHAINS") != NULL;
  slow_callback = getenv("OMPT_LINT_SLOW_CALLBACK");
  *(void **)&get_task_info = lookup("ompt_get_task_info");
  library = dladdr((void *)lookup, &runtime) ? runtime.dli_fname : NULL;
  thread_library = user_level_threads_of(library);
  for (const callback_t *callback = callbacks; callback < callbacks + CALLBACKS; callback++)
    if (set_callback && wanted && is_listed(wanted, callback->name)) register_callback(set_callback, callback);
  note_the_process();
  note_new_modules();
  inquire_start(lookup, initial_device_num);
  if (is_in("OMPT_LINT_ASK", "start_arguments")) check_start_arguments(tool_data);
  if (tool_data) tool_data->value = FROM_INITIALIZER;
  return 1;
}

static void finalize(data_t *tool_data) {
  if (LOAD(child_trace) == DUE) return;
  if (is_in("OMPT_LINT_ASK", "start_arguments"))
    record_answer("tool_data", "its value in the finalizer", FROM_INITIALIZER, tool_data ? tool_data->value : 0);
  inquire_finish();
  look_at_offloading();
  note_new_modules();
  record_finalize();
  if (trace) trace->finalized = 1;
}

static int is_set(const char *variable) { return getenv(variable) && !strcmp(getenv(variable), "1"); }

static void keep_variable(const char *name, char *path) { snprintf(path, PATH_MAX, "%s", getenv(name) ? getenv(name) : ""); }

void *ompt_start_tool(unsigned version, const char *runtime) {
  static struct { void *initialize, *finalize; data_t data; } tool = {(void *)initialize, (void *)finalize, {FROM_START}};
  if (!getenv("OMPT_LINT_TRACE")) return NULL;
  omp_version = version;
  runtime_version = runtime ? strdup(runtime) : NULL;
  /* A second runtime in the process, or one that starts again, adds to the same trace. */
  if (*trace_stems[0]) return answer_count = 0, &tool;
  keep_variable("OMPT_LINT_TRACE", trace_stems[0]);
  keep_variable("OMPT_LINT_SECOND_TRACE", trace_stems[1]);
  keep_variable("OMPT_LINT_THIRD_TRACE", trace_stems[2]);
  keep_variable("OMPT_LINT_WHOLE", whole_path);
  stops_at_limit = is_set("OMPT_LINT_STOP_AT_LIMIT");
  inquiring = is_set("OMPT_LINT_INQUIRE");
  asks_from = is_set("OMPT_LINT_INQUIRE_RARELY") ? DUE_AGAIN : COMMON;
  /* The file grows in steps of ZEROS. */
  if (getenv("OMPT_LINT_LIMIT")) trace_limit = strtoull(getenv("OMPT_LINT_LIMIT"), NULL, 10) / ZEROS * ZEROS;
  counts_events = asks_from != COMMON || trace_limit != UINT64_MAX;
  if (!start_trace()) return NULL;
  pthread_atfork(NULL, NULL, leave_parent_trace);
  return &tool;
}

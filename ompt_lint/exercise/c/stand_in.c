/* A stand-in for an OpenMP runtime. It starts a tool and plays a script of events to it.
   The files named generated-*.h come from spec/; see stand_in.py. */
#include "watch.c"
#include <linux/futex.h>
#include <malloc.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>

#include "generated-interface.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TAKES(liberty) (liberties >> LIBERTY_##liberty & 1)
#define IS_IN_VERSION(item) ((item).since <= version && version < (item).removed)

typedef struct { const char *name; unsigned since, removed; ompt_interface_fn_t function; } entry_point_t;
typedef struct { int operation, thread, flags, task, state, pair; const uint64_t *words; const char *comment; } line_t;

static uint64_t liberties, seed, progress;
static unsigned version;
static int rounds, is_shutting_down, is_detached;
static void (*program)(void);

#include "generated-tables.h"
#include "objects.c"

enum { MAX_DEPTH = 64 };
typedef struct {
  int number, has_turn, has_started, has_ended, is_blocked, is_in_transition, is_in_target, state;
  pthread_t handle;
  object_t *self, *task;
  uint64_t wait_id, target, operation;
  const char *doing;
  char *stack;
} thread_t;

/* A thread that the tool starts is nothing to the runtime. */
static thread_t foreign_thread;
static LOCAL thread_t *me = &foreign_thread;

static void set_doing(const char *name) {
  for (int index = 0; index < 31 && (report->doing[index] = name[index]); index++) {}
}

static const char *enter_tool(const char *name) {
  const char *outer = me->doing;
  set_doing(me->doing = name);
  progress++;
  return outer;
}

static void leave_tool(const char *outer) {
  if (me->is_blocked) _exit(0); /* Others were let past it, and so the wait ended. */
  set_doing((me->doing = outer) ? outer : "");
  progress++;
}

/* Runs the tool's code under the name of a callback. */
#define AS(name, call) do { const char *outer = enter_tool(name); call; leave_tool(outer); } while (0)

static void tell_others(void);

#include "entry_points.c"
#include "device.c"
#include "arguments.c"
#include "routines.c"
#include "generated-calls.h"
#include "player.c"
#include "script.c"

static int is_runtime(const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  for (size_t index = 0; index < COUNT(runtime_names); index++) if (!strcmp(name, runtime_names[index])) return 1;
  return 0;
}

static void start_tool(const char *path) {
  int accepts = 0;
  set_doing("loading");
  void *library = dlopen(path, RTLD_LAZY);
  if (!library) say("unloadable %s", dlerror()), _exit(FAILED);
  ompt_start_tool_result_t *(*start)(unsigned, const char *) = dlsym(library, "ompt_start_tool");
  Dl_info owner;
  /* A library that is linked to a real runtime also finds that one's default. */
  if (!start || (dladdr(start, &owner) && is_runtime(owner.dli_fname)))
    say("no-tool"), _exit(FAILED);
  set_doing("ompt_start_tool");
  if (!(tool = start(version, "ompt-lint stand-in runtime"))) say("declined ompt_start_tool returned NULL"), _exit(0);
  if (!tool->initialize || !tool->finalize) misuse("null-in-start-result", tool->initialize ? "finalize" : "initialize"), leave_play();
  AS("initialize", accepts = tool->initialize(host_lookup, 1, &tool->tool_data));
  if (!accepts) say("declined its initializer returned 0"), _exit(0);
}

/* The arguments are the tool and the script. */
EXPORTED int ompt_lint_run(char **arguments, void (*simulated_program)(void)) {
  char stack[MAX_DEPTH * 32];
  pthread_t watchdog;
  sigset_t all, before;
  watch_process();
  program = simulated_program;
  lists_events = getenv("OMPT_LINT_LIST") != NULL;
  long limit_ms = read_script(arguments[1]);
  me = running = &threads[1];
  me->has_started = 1, me->handle = pthread_self(), me->stack = stack + sizeof stack;
  /* Nothing says that the initial thread lacks its data in the initializer. It is object 1. */
  me->self = create(1, THREAD);
  sigfillset(&all), pthread_sigmask(SIG_BLOCK, &all, &before);
  if (limit_ms && !getenv("OMPT_LINT_DEBUGGER")) pthread_create(&watchdog, NULL, watch_for_hangs, (void *)limit_ms);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  /* Registered first, so that it runs after the tool's own handlers and destructors. */
  atexit(play_at_exit);
  start_tool(arguments[0]);
  play();
  set_doing("exit");
  exit(0);
}

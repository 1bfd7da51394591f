/* A stand-in for an OpenMP runtime. It starts a tool and plays a script of events to it.
   The files named generated-*.h come from spec/; see stand_in.py. */
#include "watch.c"
#include "setup.c"
#include <errno.h>
#include <linux/futex.h>
#include <malloc.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>

#include "generated-interface.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TAKES(liberty) (liberties >> LIBERTY_##liberty & 1)
#define IS_IN_VERSION(item) ((item).since <= version && version < (item).removed)

/* The function of libc that one of ours replaces. Before glibc 2.36, dlsym may give an old version. */
#define NEXT(name) ({ \
  static __typeof__(name) *next; \
  if (!next && !strncmp(#name, "timer_", 6)) next = dlvsym(RTLD_NEXT, #name, "GLIBC_2.3.3"); \
  next ? next : (next = dlsym(RTLD_NEXT, #name)); })

typedef struct { const char *name; unsigned since, removed; ompt_interface_fn_t function; } entry_point_t;
typedef struct { int operation, thread, flags, task, state, pair, time; const uint64_t *words; const char *comment; } line_t;

static uint64_t liberties, seed, progress;
static unsigned version;
static line_t *lines;
static int line_count, cursor, rounds, round_number, lists_events;
static int is_shutting_down, is_winding_down, is_detached, is_relieved, is_any_in_handler;
static void (*program)(void);

#include "generated-tables.h"

enum { MAX_DEPTH = 64, MAX_TEMPORARIES = 8 };

/* A thread `is_announced` from its thread_begin to its thread_end. */
typedef struct {
  int number, has_turn, has_started, has_ended, is_blocked, is_announced;
  int is_in_target, is_in_runtime, is_in_callback, is_in_handler, is_unavailable, state;
  int clock_reads, calls_out, temporary_count;
  pid_t id;
  pthread_t handle;
  struct object *self, *task;
  struct storage *temporaries[MAX_TEMPORARIES];
  uint64_t wait_id, target, operation;
  const char *doing;
  char *stack;
} thread_t;

/* A thread that the tool starts is nothing to the runtime. */
static thread_t *threads, foreign_thread;
static int thread_count;
static LOCAL thread_t *me = &foreign_thread;

/* ThreadSanitizer sees none of the turns, only what the specification would order. */
extern void __tsan_acquire(void *) __attribute__((weak)), __tsan_release(void *) __attribute__((weak));
static void learn_what_others_did(void) { if (__tsan_acquire) __tsan_acquire(&cursor); }
static void tell_others(void) { if (__tsan_release) __tsan_release(&cursor); }

static const char *enter_tool(const char *name) {
  const char *outer = me->doing;
  set_doing(me->doing = name);
  if (lists_events) report->printed = lseek(STDERR_FILENO, 0, SEEK_CUR);
  progress++;
  return outer;
}

static void leave_tool(const char *outer) {
  if (is_child()) _exit(0); /* It would play the rest a second time. */
  if (me->is_blocked) _exit(0); /* Others were let past it, and so the wait ended. */
  set_doing((me->doing = outer) ? outer : "");
  progress++;
}

/* Runs the tool's code under the name of a callback. */
#define AS(name, call) do { const char *outer = enter_tool(name); call; leave_tool(outer); } while (0)

/* Each is said once, with the tool's stack. */
static void misuse(const char *rule, const char *what) {
  static struct { const char *rule; char what[64]; } said[16];
  static int count;
  for (int index = 0; index < count; index++)
    if (said[index].rule == rule && !strncmp(said[index].what, what, 63)) return;
  if (count == 16) return;
  said[count].rule = rule, strncpy(said[count++].what, what, 63);
  say("misuse %s %u %s %s", rule, report->line, me->doing ? me->doing : "-", what);
  say_stack(NULL);
}

enum { BEFORE_LINE, BEFORE_CALLBACK, AFTER_CALLBACK, FIRST_POINT_IN_CALLBACK };
static void sample_in_callback(void), start_on_demand(void), wind_down(void);

#include "objects.c"
#include "activity.c"
#include "unsafe.c"
#include "heap.c"
#include "clock.c"
#include "entry_points.c"
#include "device.c"
#include "arguments.c"
#include "timers.c"
#include "samples.c"
#include "routines.c"
#include "generated-calls.h"
#include "player.c"
#include "script.c"
#include "start.c"

/* The tool prints a line for each event. An id is followed by what the events so far make of it. */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef union { uint64_t value; void *ptr; } data_t;
typedef struct { data_t variable; int dependence_type; } dependence_t;
typedef struct { const char *name; int event; void (*function)(void); const char *older; } callback_t;
typedef struct { unsigned value; const char *name; } name_t;
typedef void *(*lookup_t)(const char *);
#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define note_module_of(address)

enum { IDS = 1 << 16, DEEPEST = 64 };
/* For a task, the one below it on the stack; for a region, the task that met it. */
static struct { uint64_t below, region; const char *state; } known[IDS];
static uint64_t last_id, last_thread;
static __thread uint64_t self, current, new_region, outer[DEEPEST], depth;
static __thread const char *during;
static __thread char line[2048];
static __thread int used;
#define PUT(...) (used += snprintf(line + used, used < 1900 ? 140 : 0, __VA_ARGS__), used = used > 1900 ? 1900 : used)

static uint64_t next(uint64_t *counter) { return __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED); }
static uint64_t id_of(const data_t *data) { return data ? data->value % IDS : 0; }
static void start_line(const char *name) { used = 0, PUT("thread %d: %s", (int)(self ? self : (self = next(&last_thread))), name); }
static void end_line(void) { line[used] = '\n'; if (write(STDOUT_FILENO, line, used + 1) < 0) _exit(2); }

static uint64_t give_id(data_t *data) {
  uint64_t before = data ? data->value : 0;
  if (data) data->value = next(&last_id);
  return before;
}

static void put_enum(const name_t *names, int value) {
  while (names->name && names->value != (unsigned)value) names++;
  names->name ? PUT("%s", names->name) : PUT("%d", value);
}

static void put_flags(const name_t *names, unsigned bits) {
  const char *bar = "";
  for (; names->name; names++)
    if (bits & names->value) PUT("%s%s", bar, names->name), bar = "|", bits &= ~names->value;
  if (bits || !*bar) PUT("%s%u", bar, bits);
}

static void put_id(const data_t *data) {
  uint64_t id = id_of(data), task = current, region = known[current].region;
  if (!id) { PUT(data ? "none" : "NULL"); return; }
  for (int level = 0; level < DEEPEST; level++, task = known[task].below, region = known[known[region].below].region)
    if (task == id || region == id) { PUT("%d(%s-level-%d)", (int)id, task == id ? "task" : "region", level); return; }
  PUT("%d(%s)", (int)id, id == new_region ? "new-region" : known[id].state ? known[id].state : "other");
}

static void begin_region(uint64_t region) { if (region) known[new_region = region].below = current; }
static void set_state(uint64_t id, const char *state) { if (id) known[id].state = state; }

static void begin_task(uint64_t region, uint64_t task) {
  outer[depth++ % DEEPEST] = current;
  if ((current = task)) known[task].region = region, known[task].below = known[region].below;
  set_state(task, "running");
}

static void end_task(uint64_t task) { set_state(task, "ended"), current = depth ? outer[--depth % DEEPEST] : 0; }

static void switch_tasks(uint64_t prior, int is_over, uint64_t following) {
  set_state(prior, is_over ? "ended" : NULL);
  if (!following) return;
  if (following != current && following != known[current].below)
    known[following].below = current, known[following].region = known[current].region;
  set_state(current = following, "running");
}

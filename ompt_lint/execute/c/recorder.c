/* The recording tool. Each event is one write(), so a crash loses nothing that was dispatched,
   and lines stand in the order in which threads wrote them. The tables and the callbacks are
   generated from spec/ and take the place of the marker below. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef union { uint64_t value; void *ptr; } data_t;
typedef struct { data_t variable; int dependence_type; } dependence_t;
typedef struct { uint64_t start, iterations; } chunk_t;
typedef struct { uint32_t value; const char *name; } name_t;
typedef struct { const char *name; int event; void (*function)(void); const char *older; } callback_t;
typedef void *(*lookup_t)(const char *);
typedef struct { char *text; size_t used, size; int saved_errno; char local[1024]; } line_t;

static int output = -1;
static uint64_t last_id, last_thread, last_token, started;
static __thread uint64_t thread_number;
static unsigned omp_version;
static const char *runtime_version;
static int (*get_task_info)(int, int *, data_t **, void **, data_t **, int *);

static uint64_t next(uint64_t *counter) { return __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED); }

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

static void give_up(const char *cause) {
  fprintf(stderr, "ompt-lint: recording stopped: %s: %s\n", cause, strerror(errno));
  output = -1;
}

static void append(line_t *line, const char *text, size_t length) {
  if (line->used + length > line->size) {
    size_t size = 2 * (line->used + length);
    char *larger = malloc(size);
    if (!larger) { give_up("out of memory"); return; }
    memcpy(larger, line->text, line->used);
    if (line->text != line->local) free(line->text);
    line->text = larger;
    line->size = size;
  }
  memcpy(line->text + line->used, text, length);
  line->used += length;
}

static void put(line_t *line, const char *text) { append(line, text, strlen(text)); }

static void put_unsigned(line_t *line, uint64_t value) {
  char digits[20], *first = digits + sizeof digits;
  do *--first = (char)('0' + value % 10); while (value /= 10);
  append(line, first, (size_t)(digits + sizeof digits - first));
}

static void put_signed(line_t *line, int64_t value) {
  if (value < 0) put(line, "-");
  put_unsigned(line, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static void put_address(line_t *line, const void *address) {
  if (address) put_unsigned(line, (uintptr_t)address); else put(line, "null");
}

static void put_id(line_t *line, const data_t *data) {
  if (data) put_unsigned(line, data->value); else put(line, "null");
}

static void put_text(line_t *line, const char *text) {
  if (!text) { put(line, "null"); return; }
  put(line, "\"");
  for (int kept = 0; *text && kept < 4096; text++, kept++) {
    char escape[8];
    if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
      append(line, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", *text));
    else
      append(line, text, 1);
  }
  put(line, "\"");
}

static void put_enum(line_t *line, const name_t *names, int value) {
  while (names->name && names->value != (uint32_t)value) names++;
  if (names->name) put(line, names->name); else put_signed(line, value);
}

static void put_flags(line_t *line, const name_t *names, uint32_t bits) {
  const char *comma = "";
  put(line, "[");
  for (; names->name; names++)
    if (bits & names->value) {
      put(line, comma);
      put(line, names->name);
      bits &= ~names->value;
      comma = ",";
    }
  if (bits) { put(line, comma); put_unsigned(line, bits); }
  put(line, "]");
}

static void start_line(line_t *line) {
  line->text = line->local;
  line->used = 0;
  line->size = sizeof line->local;
  line->saved_errno = errno;
}

static void start_event(line_t *line, const char *name) {
  start_line(line);
  if (!thread_number) thread_number = next(&last_thread);
  put(line, "{\"event\":\"");
  put(line, name);
  put(line, "\",\"thread\":");
  put_unsigned(line, thread_number);
  put(line, ",\"time\":");
  put_unsigned(line, now() - started);
}

static void finish(line_t *line) {
  put(line, "}\n");
  for (size_t done = 0; output >= 0 && done < line->used;) {
    ssize_t written = write(output, line->text + done, line->used - done);
    if (written >= 0) done += (size_t)written; else if (errno != EINTR) give_up("cannot write");
  }
  if (line->text != line->local) free(line->text);
  errno = line->saved_errno;
}

static void give_id(line_t *line, data_t *data) {
  if (!data) return;
  if (data->value) { put(line, ",\"initial_value\":"); put_unsigned(line, data->value); }
  data->value = next(&last_id);
}

#define KEY(name) put(&line, ",\"" name "\":")

/* GENERATED */

/* Called by generated programs around each construct. Returns the mark's token. */
long ompt_lint_mark(const char *phase, long step, long parent, long value, long size) {
  line_t line;
  int opens = !strcmp(phase, "enter") || !strcmp(phase, "begin");
  long token = opens ? (long)next(&last_token) : parent;
  data_t *task = NULL, *region = NULL;
  start_event(&line, "mark");
  KEY("phase"); put_text(&line, phase);
  KEY("token"); put_signed(&line, token);
  if (opens) {
    KEY("step"); put_signed(&line, step);
    KEY("parent"); put_signed(&line, parent);
    KEY("value"); put_signed(&line, value);
    KEY("size"); put_signed(&line, size);
  }
  if (!strcmp(phase, "begin") && get_task_info && get_task_info(0, NULL, &task, NULL, &region, NULL) == 2) {
    KEY("task_data"); put_id(&line, task);
    KEY("parallel_data"); put_id(&line, region);
  }
  finish(&line);
  return token;
}

void ompt_lint_result(long step, const char *what, long expected, long found) {
  line_t line;
  start_event(&line, "result");
  KEY("step"); put_signed(&line, step);
  KEY("what"); put_text(&line, what);
  KEY("expected"); put_signed(&line, expected);
  KEY("found"); put_signed(&line, found);
  finish(&line);
}

static int is_listed(const char *list, const char *name) {
  size_t length = strlen(name);
  for (const char *at = list; (at = strstr(at, name)); at += length)
    if ((at == list || at[-1] == ',') && (at[length] == ',' || !at[length])) return 1;
  return 0;
}

static int initialize(lookup_t lookup, int device_num, data_t *tool_data) {
  int (*set_callback)(int, void (*)(void)) = (int (*)(int, void (*)(void)))lookup("ompt_set_callback");
  const char *wanted = getenv("OMPT_LINT_CALLBACKS"), *comma = "";
  Dl_info library;
  line_t line;
  (void)device_num, (void)tool_data;
  *(void **)&get_task_info = lookup("ompt_get_task_info");
  start_line(&line);
  put(&line, FORMAT_FIELDS);
  KEY("omp_version"); put_unsigned(&line, omp_version);
  KEY("runtime"); put_text(&line, runtime_version);
  KEY("library"); put_text(&line, dladdr((void *)lookup, &library) ? library.dli_fname : NULL);
  KEY("callbacks"); put(&line, "{");
  for (const callback_t *listed = callbacks; set_callback && listed->name; listed++) {
    const callback_t *callback = wanted && is_listed(wanted, listed->name) ? listed : NULL;
    while (callback) {
      const char *older = callback->older;
      int answer = set_callback(callback->event, callback->function);
      put(&line, comma);
      put_text(&line, callback->name);
      put(&line, ":");
      put_enum(&line, ompt_set_result_t, answer);
      comma = ",";
      /* A runtime that refuses a callback may still know its older form. */
      if (!older || answer >= FIRST_DISPATCHING_ANSWER) break;
      set_callback(callback->event, NULL);
      for (callback = callbacks; strcmp(callback->name, older);) callback++;
    }
  }
  put(&line, "}");
  finish(&line);
  return 1;
}

static void finalize(data_t *tool_data) {
  line_t line;
  (void)tool_data;
  start_event(&line, "finalize");
  finish(&line);
}

/* A forked child has the parent's ids but not its threads, so its events would mislead. */
static void stop_in_child(void) { output = -1; }

void *ompt_start_tool(unsigned version, const char *runtime) {
  static struct { void *initialize, *finalize; data_t data; } tool;
  const char *path = getenv("OMPT_LINT_TRACE");
  char other[4200];
  int flags = O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC;
  if (!path) return NULL;
  /* The first process takes the name; any other gets a file of its own. */
  if ((output = open(path, flags, 0666)) < 0 && errno == EEXIST) {
    snprintf(other, sizeof other, "%s.%ld", path, (long)getpid());
    output = open(other, flags, 0666);
  }
  if (output < 0) { give_up("cannot create the trace"); return NULL; }
  pthread_atfork(NULL, NULL, stop_in_child);
  omp_version = version;
  runtime_version = runtime;
  started = now();
  tool.initialize = (void *)initialize;
  tool.finalize = (void *)finalize;
  return &tool;
}

/* One of the tools of a scenario's `start`. Its file's name says how it behaves. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREAD_BEGIN = 1, LOG_LINES = 40 };

static const char *own_name(void) {
  static char name[64];
  Dl_info self;
  if (!*name && dladdr((void *)own_name, &self)) {
    const char *file = strrchr(self.dli_fname, '/') + 1;
    strncat(name, file, strcspn(file, ".") % sizeof name);
  }
  return name;
}

static void tell(const char *call) {
  ((void (*)(const char *, const char *))dlsym(RTLD_DEFAULT, "ompt_lint_tool_call"))(own_name(), call);
}

static void on_thread_begin(int type, void *data) {
  static int told;
  if (!__atomic_exchange_n(&told, 1, __ATOMIC_RELAXED)) tell("callback");
}

static int initialize(void *(*lookup)(const char *), int device_num, void *data) {
  tell("initializer");
  ((void (*)(void *))dlsym(RTLD_DEFAULT, "ompt_lint_lend_lookup"))((void *)lookup);
  ((int (*)(int, void *))lookup("ompt_set_callback"))(THREAD_BEGIN, (void *)on_thread_begin);
  return !strstr(own_name(), "fails");
}

/* The variable names a stream, or is a prefix of the log's name. */
static char *read_log(const char *variable) {
  static char text[1 << 16], pattern[4096];
  glob_t logs;
  int stream = !strcmp(variable, "stdout") ? 1 : !strcmp(variable, "stderr") ? 2 : 0;
  fflush(NULL);
  stream ? snprintf(pattern, sizeof pattern, "/proc/self/fd/%d", stream) : snprintf(pattern, sizeof pattern, "%s*", variable);
  FILE *log = glob(pattern, 0, NULL, &logs) ? NULL : fopen(logs.gl_pathv[0], "r");
  if (log) fread(text, 1, sizeof text - 1, log), fclose(log);
  return text;
}

/* The search has ended with this tool. */
static void judge_log(const char *text) {
  int complete = 1;
  for (char *path = strtok(strdup(getenv("OMP_TOOL_LIBRARIES")), ":"); path; path = strtok(NULL, ":")) {
    complete &= strstr(text, path) != NULL;
    if (strstr(path, own_name())) break;
  }
  ((void (*)(const char *, const char *, long, long))dlsym(RTLD_DEFAULT, "ompt_lint_answer"))(
      "OMP_TOOL_VERBOSE_INIT", "whether the log names each library that was tried", 1, complete);
}

/* The wording is the runtime's choice. A line is told without the folder, which differs in each run. */
static void tell_log(char *text) {
  char what[32];
  int number = 0;
  Dl_info self;
  dladdr((void *)tell_log, &self);
  char *folder = strndup(self.dli_fname, strrchr(self.dli_fname, '/') + 1 - self.dli_fname);
  for (char *at; (at = strstr(text, folder));) memmove(at, at + strlen(folder), strlen(at + strlen(folder)) + 1);
  for (char *line = strtok(text, "\n"); number < LOG_LINES; line = strtok(NULL, "\n")) {
    snprintf(what, sizeof what, "line %d of the log", ++number);
    ((void (*)(const char *, const char *))dlsym(RTLD_DEFAULT, "ompt_lint_choice"))(what, line ? line : "absent");
    if (!line) break;
  }
}

static void finalize(void *data) {
  tell("finalizer");
  if (!getenv("OMP_TOOL_VERBOSE_INIT")) return;
  char *text = read_log(getenv("OMP_TOOL_VERBOSE_INIT"));
  if (*own_name() != '0') judge_log(text);
  tell_log(text);
}

void *ompt_start_tool(unsigned version, const char *runtime) {
  static void *tool[3] = {(void *)initialize, (void *)finalize};
  tell("ompt_start_tool");
  return strstr(own_name(), "declines") ? NULL : tool;
}

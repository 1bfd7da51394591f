/* Runs one scenario: driver RUNTIME RECORDER SCENARIOS FUNCTION TRACE_BYTES warm|cold|offered.
   Scenarios are linked to no runtime, so one compilation serves every runtime. RUNTIME is "linked"
   if it is a part of this program.
   Warm starts the runtime first. Cold leaves that to the scenario. With `offered`, the recorder
   only takes notes, and the runtime must find other tools. */
#include <dlfcn.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NO_DEVICE = 125, CANNOT_LOAD = 126 };

static void *checked(void *found) {
  if (!found) {
    fprintf(stderr, "%s\n", dlerror());
    exit(CANNOT_LOAD);
  }
  return found;
}

/* Without its device, a target region would quietly run on the host. */
static void require_devices(void *runtime, int needed) {
  int found = ((int (*)(void))checked(dlsym(runtime, "omp_get_num_devices")))();
  if (found >= needed) return;
  fprintf(stderr, "the program finds %d devices, and needs %d\n", found, needed);
  exit(NO_DEVICE);
}

/* A faulty runtime may take the `stdout` of OMP_TOOL_VERBOSE_INIT for a file in the current folder. */
static void enter_folder_of(const char *file) {
  if (chdir(dirname(strdup(file)))) perror(file), exit(CANNOT_LOAD);
}

int main(int count, char **arguments) {
  if (count != 7) return puts("the driver of ompt-lint"), 0;
  const rlim_t bytes = strtoul(arguments[5], NULL, 10);
  const struct rlimit no_core_files = {0, 0}, no_endless_trace = {bytes, bytes};
  const char *start = arguments[6];
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  /* Behind a launcher, nobody else can tell how long it has run, or stop it. */
  if (getenv("OMPT_LINT_SECONDS")) alarm(atoi(getenv("OMPT_LINT_SECONDS")));
  setrlimit(RLIMIT_FSIZE, &no_endless_trace);
  setrlimit(RLIMIT_CORE, &no_core_files);
  void *runtime = checked(dlopen(strcmp(arguments[1], "linked") ? arguments[1] : NULL, RTLD_LAZY | RTLD_GLOBAL));
  void *recorder = checked(dlopen(arguments[2], RTLD_LAZY | RTLD_GLOBAL));
  int (*start_runtime)(void) = (int (*)(void))checked(dlsym(runtime, "omp_get_max_threads"));
  /* Opens the trace, for the marks that come before the runtime starts. */
  if (strcmp(start, "warm")) ((void *(*)(unsigned, const char *))checked(dlsym(recorder, "ompt_start_tool")))(0, NULL);
  void *scenarios = checked(dlopen(arguments[3], RTLD_LAZY | RTLD_GLOBAL));
  if (!strcmp(start, "offered")) {
    enter_folder_of(getenv("OMPT_LINT_TRACE"));
    unsetenv("OMPT_LINT_TRACE");
  }
  if (strcmp(start, "cold")) start_runtime();
  if (getenv("OMPT_LINT_DEVICES")) require_devices(runtime, atoi(getenv("OMPT_LINT_DEVICES")));
  ((void (*)(void))checked(dlsym(scenarios, arguments[4])))();
  if (!strcmp(start, "cold")) start_runtime();
  return 0;
}

/* Runs one scenario: driver RUNTIME RECORDER SCENARIOS FUNCTION TRACE_BYTES.
   Scenarios are linked to no runtime, so one compilation serves every runtime. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { CANNOT_LOAD = 126 };

static void *checked(void *found) {
  if (!found) {
    fprintf(stderr, "%s\n", dlerror());
    exit(CANNOT_LOAD);
  }
  return found;
}

int main(int count, char **arguments) {
  if (count != 6) return CANNOT_LOAD;
  const rlim_t bytes = strtoul(arguments[5], NULL, 10);
  const struct rlimit no_core_files = {0, 0}, no_endless_trace = {bytes, bytes};
  setrlimit(RLIMIT_FSIZE, &no_endless_trace);
  setrlimit(RLIMIT_CORE, &no_core_files);
  void *runtime = checked(dlopen(arguments[1], RTLD_LAZY | RTLD_GLOBAL));
  checked(dlopen(arguments[2], RTLD_LAZY | RTLD_GLOBAL));
  /* Starts the runtime, and with it the tool, before the first mark. */
  ((int (*)(void))checked(dlsym(runtime, "omp_get_max_threads")))();
  void *scenarios = checked(dlopen(arguments[3], RTLD_LAZY));
  ((void (*)(void))checked(dlsym(scenarios, arguments[4])))();
  return 0;
}

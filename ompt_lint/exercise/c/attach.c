/* Runs one compiled scenario on a real runtime, which loads the tool itself. */
#include "watch.c"
#include "setup.c"
#include <time.h>

static void explain_address(const char *address) { if ((uintptr_t)address < 4096) say("address null"); }

static void *loaded(void *found) {
  if (!found) say("unable %s", dlerror()), _exit(FAILED);
  return found;
}

/* The arguments are the runtime, the idle recorder for its marks, the library of scenarios, the
   scenario's function, and the time limit in seconds. */
EXPORTED int ompt_lint_run(char **arguments, void (*unused)(void)) {
  timer_t timer;
  watch_process();
  end_preloading();
  timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = STUCK_SIGNAL}, &timer);
  timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = atoi(arguments[4])}, NULL);
  void *runtime = loaded(dlopen(arguments[0], RTLD_LAZY | RTLD_GLOBAL));
  set_up();
  /* Starts the runtime, and with it the tool, even if the scenario needs neither. */
  ((int (*)(void))loaded(dlsym(runtime, "omp_get_max_threads")))();
  const char *path = getenv("OMP_TOOL_LIBRARIES");
  void *tool = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
  struct link_map *module;
  if (tool && *path && !dlinfo(tool, RTLD_DI_LINKMAP, &module)) say("attached"), remember_tool((void *)module->l_addr, path);
  loaded(dlopen(arguments[1], RTLD_LAZY | RTLD_GLOBAL));
  ((void (*)(void))loaded(dlsym(loaded(dlopen(arguments[2], RTLD_LAZY)), arguments[3])))();
  tear_down();
  say("done");
  return 0;
}

/* Starts the process and the tool. */

static int has_started_tool;

static int is_runtime(const char *path) {
  const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
  for (size_t index = 0; index < COUNT(runtime_names); index++) if (!strcmp(name, runtime_names[index])) return 1;
  return 0;
}

static void start_tool(void) {
  char before[sizeof report->doing];
  int accepts = 0;
  if (has_started_tool) return;
  has_started_tool = 1;
  strcpy(before, report->doing);
  set_doing("loading");
  /* dlopen would run the constructors of a preloaded tool. */
  void *library = RTLD_DEFAULT;
  if (!is_tool_preloaded() && !(library = dlopen(getenv("OMPT_LINT_TOOL"), RTLD_LAZY))) say("unloadable %s", dlerror()), _exit(FAILED);
  ompt_start_tool_result_t *(*start)(unsigned, const char *) = dlsym(library, "ompt_start_tool");
  Dl_info owner;
  /* A library that is linked to a real runtime also finds that one's default. */
  if (!start || (dladdr(start, &owner) && is_runtime(owner.dli_fname)))
    say("no-tool"), _exit(FAILED);
  remember_tool(owner.dli_fbase, owner.dli_fname);
  set_doing("ompt_start_tool");
  if (!(tool = start(version, "ompt-lint stand-in runtime"))) say("declined ompt_start_tool returned NULL"), _exit(0);
  if (!tool->initialize || !tool->finalize) misuse("null-in-start-result", tool->initialize ? "finalize" : "initialize"), leave_play();
  AS("initialize", accepts = tool->initialize(host_lookup, 1, &tool->tool_data));
  if (!accepts) say("declined its initializer returned 0"), _exit(0);
  set_doing(before);
}

static void start_watchdog(long limit_ms) {
  enum { STACK_BYTES = 8 << 20 };
  pthread_t watchdog;
  pthread_attr_t attributes;
  sigset_t all, before;
  pthread_attr_init(&attributes), pthread_attr_setstack(&attributes, zeroed_memory(STACK_BYTES), STACK_BYTES);
  sigfillset(&all), pthread_sigmask(SIG_BLOCK, &all, &before);
  pthread_create(&watchdog, &attributes, watch_for_hangs, (void *)limit_ms);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void prepare(void) {
  if (watched_process) return;
  watch_process();
  lists_events = getenv("OMPT_LINT_LIST") != NULL;
  /* What the tool prints just before it dies would be lost in the buffer. */
  if (lists_events || is_replay()) setvbuf(stdout, NULL, _IOLBF, 0);
  long limit_ms = read_script(getenv("OMPT_LINT_SCRIPT"));
  me = running = &threads[1];
  me->has_started = 1, me->handle = pthread_self(), me->id = getpid();
  /* Nothing says that the initial thread lacks its data in the initializer. It is object 1. */
  me->self = create(1, THREAD);
  watch_heap();
  set_doing("loading");
  if (!getenv("OMPT_LINT_DEBUGGER")) start_watchdog(limit_ms);
}

/* A runtime starts the tool at the first routine that anyone calls (6.0 §32.2.1). */
static void start_on_demand(void) {
  if (has_started_tool || syscall(SYS_gettid) != getpid()) return;
  prepare();
  start_tool();
}

/* This runs before the constructors of a preloaded tool. */
__attribute__((constructor)) static void start_process(void) {
  prepare();
  if (TAKES(early_start) && is_tool_preloaded()) start_tool();
}

EXPORTED int ompt_lint_run(char **arguments, void (*simulated_program)(void)) {
  char stack[MAX_DEPTH * 32];
  program = simulated_program;
  me->stack = stack + sizeof stack;
  end_preloading();
  /* Registered first, so that it runs after the tool's own handlers and destructors. */
  atexit(play_at_exit);
  set_up();
  start_tool();
  set_doing("");
  start_watching_activity();
  play();
  tear_down();
  set_doing("exit");
  exit(0);
}

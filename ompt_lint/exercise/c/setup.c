/* What the user's program does around its OpenMP code. */

static void (*teardown)(void);
static int is_in_setup;

static int is_tool_preloaded(void) { return getenv("OMPT_LINT_OUTER_PRELOAD") != NULL; }

/* The processes that this one starts do not get the tool. */
static void end_preloading(void) {
  if (is_tool_preloaded()) setenv("LD_PRELOAD", getenv("OMPT_LINT_OUTER_PRELOAD"), 1);
}

static void run_users_code(const char *name, void (*function)(void)) {
  set_doing(name);
  is_in_setup = 1;
  function();
  is_in_setup = 0;
  set_doing("");
}

static void set_up(void) {
  const char *path = getenv("OMPT_LINT_SETUP");
  if (!path) return;
  set_doing("setup");
  void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (!library) say("bad-setup cannot be loaded: %s", dlerror()), _exit(FAILED);
  void (*setup)(void) = (void (*)(void))dlsym(library, "setup");
  teardown = (void (*)(void))dlsym(library, "teardown");
  if (!setup && !teardown) say("bad-setup defines neither setup() nor teardown()"), _exit(FAILED);
  if (setup) run_users_code("setup", setup);
  set_doing("");
}

static void tear_down(void) {
  void (*function)(void) = teardown;
  teardown = NULL;
  if (function) run_users_code("teardown", function);
}

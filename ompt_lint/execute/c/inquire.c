/* Asks the runtime's entry points, and records the answers. */
#include "guard.c"
#include "stack.c"

typedef struct { data_t exit_frame, enter_frame; int exit_frame_flags, enter_frame_flags; } frame_t;
enum { MAX_LEVELS = 40, MAX_ENUMERATED = 256, AVAILABLE = 2 };

static lookup_t host_lookup;
static int host_device_num, tool_is_finalized;
static int (*get_state)(uint64_t *), (*get_parallel_info)(int, data_t **, int *);
static data_t *(*get_thread_data)(void);

void ompt_lint_answer(const char *entry, const char *what, long expected, long found) {
  record_answer(entry, what, expected, found);
}

static void record_number_chosen(const char *what, long found) {
  char digits[24];
  snprintf(digits, sizeof digits, "%ld", found);
  record_choice(what, digits);
}

void ompt_lint_choice(const char *what, const char *found) { record_choice(what, found); }

/* A member of a structure at NULL stands for an unknown object. Any other pointer that leads
   nowhere faults here, and not in the middle of a record. */
static const data_t *readable(const data_t *data) {
  static const data_t unknown = {INT64_MAX};
  if (data && (uintptr_t)data < 1 << 16) return &unknown;
  if (data) (void)*(const volatile uint64_t *)&data->value;
  return data;
}

static void ask_tasks(frames_t *frames, int levels, int in_program) {
  for (int level = 0, result = 1; result && level < levels; level++) {
    int flags = 0, thread_num = -1;
    data_t *task = NULL, *region = NULL;
    frame_t *pointer = NULL, frame = {{0}};
    ASKING("ompt_get_task_info", level);
    result = get_task_info(level, &flags, &task, (void **)&pointer, &region, &thread_num);
    if (result != AVAILABLE) flags = thread_num = 0, task = region = NULL;
    else if (pointer) frame = *pointer;
    const char *enter = place_of_frame(frames, frame.enter_frame.value, frame.enter_frame_flags, +1);
    /* In the program's own code there should be none, so it says nothing of the order. */
    if (!level && in_program) frames->outermost_seen = 0;
    const char *exit = place_of_frame(frames, frame.exit_frame.value, frame.exit_frame_flags, -1);
    record_task_info(level, result, flags, readable(task), readable(region), thread_num, pointer ? exit : NULL,
                     pointer ? enter : NULL, frame_flag_words(frame.exit_frame_flags), frame_flag_words(frame.enter_frame_flags));
  }
}

static void ask_regions(int levels) {
  for (int level = 0, result = 1; result && level < levels; level++) {
    int size = -1;
    data_t *region = NULL;
    ASKING("ompt_get_parallel_info", level);
    result = get_parallel_info(level, &region, &size);
    record_parallel_info(level, result, result == AVAILABLE ? readable(region) : NULL, result == AVAILABLE ? size : 0);
  }
}

static int starts_with_any(const char *text, const char *const *prefixes) {
  while (*prefixes && strncmp(text, *prefixes, strlen(*prefixes))) prefixes++;
  return *prefixes != NULL;
}

static const char *const outside_tasks[] = {"thread_", "device_", NULL};
static const char *const between_tasks[] = {"implicit_task", "task_schedule", "parallel_end", NULL};

/* Between two tasks, or as a team ends, the events cannot say which answers are right, and
   runtimes give pointers that lead nowhere. So little is asked then. */
static int levels_to_ask(const char *during, int state) {
  if (!strcmp(during, "program")) return MAX_LEVELS;
  if (starts_with_any(during, outside_tasks) || state == ompt_state_idle || state == ompt_state_overhead) return 0;
  int closing = state == ompt_state_wait_barrier_implicit_parallel || state == ompt_state_wait_barrier_teams ||
                state == ompt_state_wait_barrier_implicit || state == ompt_state_wait_barrier;
  if (starts_with_any(during, between_tasks)) return !closing;
  return closing || !strcmp(during, "cancel") ? 1 : MAX_LEVELS;
}

typedef struct { const char *during; const void *codeptr_ra; const frame_t *given; uintptr_t earlier_sp; frames_t frames; } inquiry_t;

static void ask_everything(void *argument) {
  inquiry_t *inquiry = argument;
  const char *during = inquiry->during;
  const frame_t *given = inquiry->given;
  frames_t *frames = &inquiry->frames;
  uint64_t wait_id = 0;
  ASKING("ompt_get_state", 0);
  int state = get_state(&wait_id), levels = levels_to_ask(during, state);
  int is_settled = levels && !starts_with_any(during, between_tasks);
  frame_t *own = NULL;
  ASKING("ompt_get_task_info", 0);
  if (is_settled && get_task_info(0, NULL, NULL, (void **)&own, NULL, NULL) != AVAILABLE) own = NULL;
  const char *task_frame = given ? place_of_frame(frames, given->enter_frame.value, given->enter_frame_flags, +1) : NULL;
  frames->outermost_seen = 0;
  const char *returns_to = place_of_return_address(frames, inquiry->codeptr_ra, own ? own->exit_frame.value : 0);
  ASKING("ompt_get_thread_data", 0);
  record_thread_info(during, state, wait_id, readable(get_thread_data()), returns_to, task_frame,
                     inquiry->earlier_sp && frames->count ? caller_since(frames, inquiry->earlier_sp) : NULL);
  /* So that a gate sees when an address that is known to be wrong becomes another. */
  if (!strcmp(returns_to, PLACE_IN_RUNTIME))
    record_choice("a return address in the runtime", is_on_stack(frames, inquiry->codeptr_ra) ? "on the stack" : "off the stack");
  ask_tasks(frames, levels, !strcmp(during, "program"));
  ask_regions(is_settled ? levels : 0);
}

/* Without `entry` the stack is not walked, and it is safe in a signal handler. */
static void inquire(const char *during, const void *entry, const void *codeptr_ra, const frame_t *given,
                    uintptr_t earlier_sp) {
  if (!get_state || !get_task_info || !get_parallel_info || !get_thread_data || tool_is_finalized) return;
  int saved_errno = errno;
  inquiry_t inquiry;
  inquiry.during = during, inquiry.codeptr_ra = codeptr_ra, inquiry.given = given, inquiry.earlier_sp = earlier_sp;
  inquiry.frames.count = inquiry.frames.outermost_seen = 0;
  if (entry) walk_stack(&inquiry.frames, entry);
  if (!survives(ask_everything, &inquiry)) record_fault(guard.entry, guard.level, during);
  errno = saved_errno;
}

#include "sample.c"
#include "device-trace.c"

static void enumerate(const char *entry, int current) {
  int (*step)(int, int *, const char **) = (int (*)(int, int *, const char **))host_lookup(entry);
  int count = 0, following = current, result = 1;
  const char *name = NULL;
  while (step && count++ < MAX_ENUMERATED && (result = step(current, &following, &name)) == 1)
    record_enumerated(entry, current = following, name);
  if (step) record_answer(entry, "the result after the last item", 0, result);
}

static void ask_in_initializer(void);

/* In the initializer, after the callbacks are registered. */
static void inquire_start(lookup_t lookup, int initial_device_num) {
  host_lookup = lookup;
  host_device_num = initial_device_num;
  tool_is_finalized = 0;
  ask_in_initializer();
  if (!inquiring) return;
  pthread_atfork(NULL, NULL, drop_guard_in_child);
  *(void **)&get_state = lookup("ompt_get_state");
  /* A scenario may use `sample` only to let the other threads get somewhere. */
  if (getenv("OMPT_LINT_ONLY_PAUSE")) return;
  *(void **)&get_parallel_info = lookup("ompt_get_parallel_info");
  *(void **)&get_thread_data = lookup("ompt_get_thread_data");
  dl_iterate_phdr(add_runtime_segments, (void *)lookup);
  /* A library between the runtime and its tool has a lookup of its own. */
  if (get_thread_data && !is_runtime((uintptr_t)get_thread_data)) dl_iterate_phdr(add_runtime_segments, (void *)get_thread_data);
  for (const char *const *name = host_entry_points; *name; name++)
    record_answer("lookup", *name, 1, lookup(*name) != NULL);
  record_answer("lookup", "a name that no runtime has", 0, lookup("ompt_lint_no_such_entry_point") != NULL);
  enumerate("ompt_enumerate_states", ompt_state_undefined);
  enumerate("ompt_enumerate_mutex_impls", 0);
}

/* At the end of every callback, if `inquiring`. Inlined, so that the frame is the callback's. */
__attribute__((always_inline)) static inline void inquire_after(const char *callback_name, const void *codeptr_ra,
                                                                const void *frame) {
  start_asking();
  inquire(callback_name, __builtin_frame_address(0), codeptr_ra, frame, 0);
  stop_asking(strcmp(callback_name, "thread_end"));
}

/* In the finalizer, before its record. */
static void inquire_finish(void) { tool_is_finalized = 1; }

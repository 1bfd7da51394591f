/* The `ask` step: compares entry points with what the program's routines say. */

enum { MANY = 1024, IDS_EACH = 64 };
typedef int (*setter_t)(int, void (*)(void));

#define ENTRY(type, name, ...) ((type (*)(__VA_ARGS__))host_lookup(name))
#define ROUTINE(type, name, ...) ((type (*)(__VA_ARGS__))dlsym(RTLD_DEFAULT, name))
#define EACH_CALLBACK(each) for (const callback_t *each = callbacks; each < callbacks + sizeof callbacks / sizeof *callbacks; each++)

static int is_listed(const char *list, const char *name);

static int is_in(const char *variable, const char *name) { return getenv(variable) && is_listed(getenv(variable), name); }

static int is_registered(const callback_t *callback) {
  return is_in("OMPT_LINT_CALLBACKS", callback->name) && !is_in("OMPT_LINT_UNREGISTER", callback->name);
}

static int by_value(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

/* The order is the implementation's. What follows the items must be left as it was. */
static void compare_lists(const char *entry, int *found, int *expected, int count) {
  if (count < 0 || count >= MANY) return;
  qsort(found, count, sizeof *found, by_value);
  qsort(expected, count, sizeof *expected, by_value);
  for (int index = 0; index < count; index++) record_answer(entry, "an item", expected[index], found[index]);
}

static void ask_about_processors(long unused) {
  int before = sched_getcpu(), id = ENTRY(int, "ompt_get_proc_id", void)(), after = sched_getcpu();
  int count = ROUTINE(int, "omp_get_num_procs", void)();
  record_answer("ompt_get_num_procs", "the result", count, ENTRY(int, "ompt_get_num_procs", void)());
  /* Its meaning is the implementation's, so only a failure where the system has an answer is noted. */
  if (before == after && before >= 0) record_answer("ompt_get_proc_id", "whether the result is an identifier", 1, id >= 0);
}

static void ask_about_places(long unused) {
  int found[MANY], expected[MANY], places = ROUTINE(int, "omp_get_num_places", void)();
  int (*proc_ids)(int, int, int *) = ENTRY(int, "ompt_get_place_proc_ids", int, int, int *);
  int (*partition)(int, int *) = ENTRY(int, "ompt_get_partition_place_nums", int, int *);
  record_answer("ompt_get_num_places", "the result", places, ENTRY(int, "ompt_get_num_places", void)());
  record_answer("ompt_get_place_num", "the result", ROUTINE(int, "omp_get_place_num", void)(), ENTRY(int, "ompt_get_place_num", void)());
  for (int place = 0; place < places && place < 4; place++) {
    int count = ROUTINE(int, "omp_get_place_num_procs", int)(place);
    if (count >= MANY) continue;
    memset(found, -1, sizeof found);
    ROUTINE(void, "omp_get_place_proc_ids", int, int *)(place, expected);
    record_answer("ompt_get_place_proc_ids", "the result for an array that just fits", count, proc_ids(place, count, found));
    compare_lists("ompt_get_place_proc_ids", found, expected, count);
    memset(found, -1, sizeof found);
    record_answer("ompt_get_place_proc_ids", "the result for an array that is too small", count, proc_ids(place, count - 1, found));
    if (count) record_answer("ompt_get_place_proc_ids", "the word after an array that is too small", -1, found[count - 1]);
  }
  int count = ROUTINE(int, "omp_get_partition_num_places", void)();
  if (count < 1 || count >= MANY) return;
  memset(found, -1, sizeof found);
  ROUTINE(void, "omp_get_partition_place_nums", int *)(expected);
  record_answer("ompt_get_partition_place_nums", "the result for an array that just fits", count, partition(count, found));
  compare_lists("ompt_get_partition_place_nums", found, expected, count);
  memset(found, -1, sizeof found);
  record_answer("ompt_get_partition_place_nums", "the result for an array that is too small", count, partition(count - 1, found));
  record_answer("ompt_get_partition_place_nums", "whether it wrote past an array that is too small", 0, found[count - 1] != -1);
}

static void ask_about_devices(long unused) {
  int count = ROUTINE(int, "omp_get_num_devices", void)();
  record_answer("ompt_get_num_devices", "the result", count, ENTRY(int, "ompt_get_num_devices", void)());
  /* omp_initial_device names the host whatever the number of devices. */
  if (host_device_num != -1)
    record_answer("initializer", "initial_device_num", ROUTINE(int, "omp_get_initial_device", void)(), host_device_num);
}

static void ask_about_unique_ids(long unused) {
  static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
  static uint64_t seen[MANY];
  static int count;
  int repeated = 0;
  pthread_mutex_lock(&guard);
  for (int drawn = 0; drawn < IDS_EACH && count < MANY; drawn++, count++) {
    seen[count] = ENTRY(uint64_t, "ompt_get_unique_id", void)();
    for (int earlier = 0; earlier < count; earlier++) repeated |= seen[earlier] == seen[count];
  }
  pthread_mutex_unlock(&guard);
  record_answer("ompt_get_unique_id", "whether a number came twice", 0, repeated);
}

static void compare_callbacks(const char *result, const char *pointer) {
  EACH_CALLBACK(callback) {
    void (*found)(void) = NULL;
    int registered = is_registered(callback), answer = ENTRY(int, "ompt_get_callback", int, void (**)(void))(callback->event, &found);
    /* Only the first few are sure to be kept, and the recorder may have fallen back on an older form. */
    if (registered ? callback->event > ompt_callback_implicit_task : !strncmp(callback->name, "target", 6)) continue;
    record_answer("ompt_get_callback", registered ? result : "the result for an event without a callback", registered, answer);
    if (registered && answer) record_answer("ompt_get_callback", pointer, 1, found == callback->function);
  }
}

static void ask_about_callbacks(long unused) { compare_callbacks("the result for a registered callback", "whether it gives the registered function"); }

/* `kept` is the value of a variable that the task took along. */
static void ask_about_task_memory(long kept) {
  int holds = 0, more = 1, block = 0;
  while (more == 1 && block < MANY) {
    void *start = NULL;
    size_t size = 0;
    more = ENTRY(int, "ompt_get_task_memory", void **, size_t *, int)(&start, &size, block++);
    holds |= size && memmem(start, size, &kept, sizeof kept);
    if (more == 1) record_answer("ompt_get_task_memory", "whether a range that it announces as not the last has a size", 1, size != 0);
  }
  record_answer("ompt_get_task_memory", "the result for the last range", 0, more);
  record_answer("ompt_get_task_memory", "whether a range holds the task's firstprivate variable", 1, holds);
}

static void ask_as_a_stranger(long unused) {
  uint64_t wait_id;
  record_answer("ompt_get_state", "the state of a thread outside OpenMP", ompt_state_undefined, ENTRY(int, "ompt_get_state", uint64_t *)(&wait_id));
  record_answer("ompt_get_task_info", "the result in a thread outside OpenMP", 0, get_task_info(0, NULL, NULL, NULL, NULL, NULL));
  record_answer("ompt_get_parallel_info", "the result in a thread outside OpenMP", 0, ENTRY(int, "ompt_get_parallel_info", int, void *, void *)(0, NULL, NULL));
  record_number_chosen("ompt_get_thread_data: whether a thread outside OpenMP has data", ENTRY(data_t *, "ompt_get_thread_data", void)() != NULL);
  record_answer("ompt_get_place_num", "the result in a thread outside OpenMP", -1, ENTRY(int, "ompt_get_place_num", void)());
  record_number_chosen("ompt_get_partition_place_nums: whether it is 0 outside OpenMP", !ENTRY(int, "ompt_get_partition_place_nums", int, int *)(0, NULL));
  record_number_chosen("ompt_get_proc_id: whether it is -1 outside OpenMP", ENTRY(int, "ompt_get_proc_id", void)() == -1);
  void *start;
  size_t size;
  if (host_lookup("ompt_get_task_memory"))
    record_number_chosen("ompt_get_task_memory: the result outside OpenMP", ENTRY(int, "ompt_get_task_memory", void **, size_t *, int)(&start, &size, 0));
}

static void ask_about_foreign_thread(long unused) { ompt_lint_in_thread(ask_as_a_stranger, 0); }

static void ask_about_target_info(long unused) {
  uint64_t device, region, operation;
  int inside = ENTRY(int, "ompt_get_target_info", uint64_t *, uint64_t *, uint64_t *)(&device, &region, &operation);
  record_answer("ompt_get_target_info", "the result outside any target region", 0, inside);
}

/* The runtime may have started another tool than this one, which then lends its lookup. */
static lookup_t lent_lookup;
void ompt_lint_lend_lookup(lookup_t lookup) { lent_lookup = lookup; }

/* Any answer is right here, and none depends on the machine. */
static void ask_open_questions(long unused) {
#define ASK(what, type, name, types, call) \
  if (lookup(#name)) record_number_chosen(#name ": " what, ((type (*) types)lookup(#name)) call)
  lookup_t lookup = host_lookup ? host_lookup : lent_lookup;
  void *address = NULL;
  size_t size = SIZE_MAX;
  int number = 0;
  ASK("the state", int, ompt_get_state, (void *), (NULL));
  ASK("the result for level 0", int, ompt_get_task_info, (int, void *, void *, void *, void *, void *), (0, 0, 0, 0, 0, 0));
  ASK("the result for level -1", int, ompt_get_task_info, (int, void *, void *, void *, void *, void *), (-1, 0, 0, 0, 0, 0));
  ASK("the result for level 0", int, ompt_get_parallel_info, (int, void *, void *), (0, 0, 0));
  ASK("the result for level -1", int, ompt_get_parallel_info, (int, void *, void *), (-1, 0, 0));
  ASK("the result for block 0", int, ompt_get_task_memory, (void **, size_t *, int), (&address, &size, 0));
  record_number_chosen("ompt_get_task_memory: whether block 0 has an address", address != NULL);
  record_choice("ompt_get_task_memory: the size of block 0", size == SIZE_MAX ? "left as it was" : size ? "set" : "0");
  ASK("the result for block 1", int, ompt_get_task_memory, (void **, size_t *, int), (&address, &size, 1));
  ASK("the result for thread_begin", int, ompt_get_callback, (int, void **), (ompt_callback_thread_begin, &address));
  ASK("the result for no event", int, ompt_get_callback, (int, void **), (MANY, &address));
  ASK("the result for place -1", int, ompt_get_place_proc_ids, (int, int, int *), (-1, 1, &number));
  ASK("the result past the last place", int, ompt_get_place_proc_ids, (int, int, int *), (INT32_MAX, 1, &number));
  ASK("the first result", int, ompt_enumerate_states, (int, int *, void **), (ompt_state_undefined, &number, &address));
  ASK("the result after no state", int, ompt_enumerate_states, (int, int *, void **), (INT32_MAX, &number, &address));
  ASK("the first result", int, ompt_enumerate_mutex_impls, (int, int *, void **), (0, &number, &address));
  ASK("the result after no implementation", int, ompt_enumerate_mutex_impls, (int, int *, void **), (INT32_MAX, &number, &address));
  ASK("whether it is -1", int, ompt_get_place_num, (void), () == -1);
  ASK("whether it is -1", int, ompt_get_proc_id, (void), () == -1);
  ASK("whether it is 0", int, ompt_get_partition_place_nums, (int, int *), (0, &number) == 0);
  ASK("whether it is NULL", data_t *, ompt_get_thread_data, (void), () == NULL);
#undef ASK
}

#include "device-control.c"

void ompt_lint_ask(const char *topic, long value) {
  static const struct { const char *name; void (*ask)(long); } topics[] = {
      {"processors", ask_about_processors},   {"places", ask_about_places},
      {"devices", ask_about_devices},         {"unique_ids", ask_about_unique_ids},
      {"callbacks", ask_about_callbacks},     {"task_memory", ask_about_task_memory},
      {"target_info", ask_about_target_info}, {"foreign_thread", ask_about_foreign_thread},
      {"open_questions", ask_open_questions}, {"device_time", ask_about_device_time},
      {"pause_trace", ask_to_pause_tracing},  {"resume_trace", ask_to_resume_tracing},
      {"flush_trace", ask_to_flush_tracing},  {"stop_trace", ask_to_stop_tracing},
      {"start_trace", ask_to_start_tracing},  {"refused_buffers", ask_to_refuse_buffers}};
  int can_ask = host_lookup ? !tool_is_finalized : lent_lookup && !strcmp(topic, "open_questions");
  for (size_t index = 0; can_ask && index < sizeof topics / sizeof *topics; index++)
    if (!strcmp(topics[index].name, topic)) topics[index].ask(value);
}

static void register_both_forms(setter_t set, const callback_t *newer) {
  EACH_CALLBACK(older) {
    if (!newer->older || strcmp(older->name, newer->older) || set(newer->event, newer->function) != ompt_set_always) continue;
    record_registration(older->name, set(older->event, older->function), newer->name);
    set(older->event, NULL);
  }
}

#include "stored-data.c"

/* Only an initializer is sure that it may register. OMPT_LINT_ASK lists the scenario's topics. */
static void ask_in_initializer(void) {
  setter_t set = (setter_t)host_lookup("ompt_set_callback");
  EACH_CALLBACK(callback) {
    if (set && is_in("OMPT_LINT_UNREGISTER", callback->name))
      record_answer("ompt_set_callback", "the result of setting a callback to NULL", ompt_set_always, set(callback->event, NULL));
    if (set && is_in("OMPT_LINT_ASK", "mandatory_callbacks") && is_listed(mandatory_callbacks, callback->name)) {
      record_registration(callback->name, set(callback->event, callback->function), NULL);
      set(callback->event, NULL);
    }
  }
  EACH_CALLBACK(callback) {
    if (set && is_in("OMPT_LINT_ASK", "mandatory_callbacks") && is_registered(callback)) set(callback->event, callback->function);
    if (set && is_in("OMPT_LINT_ASK", "both_forms") && is_registered(callback)) register_both_forms(set, callback);
  }
  if (set && is_in("OMPT_LINT_ASK", "stored_data")) start_storing(set);
  if (set && is_in("OMPT_LINT_ASK", "open_questions")) record_number_chosen("ompt_set_callback: the result for no event", set(MANY, NULL));
  if (is_in("OMPT_LINT_ASK", "callbacks_in_initializer"))
    compare_callbacks("the result in the initializer for a registered callback", "whether it gives the registered function");
}

void ompt_lint_finalize_tool(void) {
  if (!host_lookup || tool_is_finalized) return;
  ENTRY(void, "ompt_finalize_tool", void)();
  record_answer("ompt_finalize_tool", "whether the finalizer has run when it returns", 1, tool_is_finalized);
}

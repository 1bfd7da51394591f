// A reproducer gets the pieces whose names it uses, in this order. `//:` starts one and names it.
//: COUNT tally
static long tally;
#define COUNT(amount) __atomic_add_fetch(&tally, (long)(amount), __ATOMIC_RELAXED)
//: ID NEW_ID
static uint64_t last_id;
#define ID(data) ((data) ? (data)->value & 0xffff : 0)
#define NEW_ID(data) ((data) ? (data)->value = __atomic_add_fetch(&last_id, 1, __ATOMIC_RELAXED) : 0)
//: known current new_region new_task outer depth
// `below` a task is the next one on its thread's stack, and below a region the task that met it.
static struct { uint64_t below, region; int flags, index, ended; } known[0x10000];
static __thread uint64_t current, new_region, new_task, outer[64], depth;
//: task_at
static uint64_t task_at(int level) { return level ? known[task_at(level - 1)].below : current; }
//: region_at
static uint64_t region_at(int level) { return known[level ? known[region_at(level - 1)].below : current].region; }
//: begun open_count
static __thread uint64_t begun[256], open_count;
//: is_after
static __thread int is_after;
//: is_waiting
static __thread int is_waiting;
//: own_data
static __thread ompt_data_t *own_data;
//: dispatched
static char dispatched[0x10000];
//: host_lookup
static ompt_function_lookup_t host_lookup;
//: host_device_num
static int host_device_num;
//: tool_is_finalized
static int tool_is_finalized;
//: is_in_runtime
static int is_in_runtime(const void *address) {
  Dl_info own, other;
  return dladdr(address, &other) && dladdr((void *)is_in_runtime, &own) && own.dli_fbase != other.dli_fbase;
}
//: is_on_stack
static int is_on_stack(const void *return_address) {
  void *stack[64];
  for (int depth = backtrace(stack, 64); depth--;)
    if (stack[depth] == return_address) return 1;
  return 0;
}
//: is_called_by_runtime
static int is_called_by_runtime(void) {
  void *stack[64];
  Dl_info caller;
  for (int depth = backtrace(stack, 64); depth--;)
    if (dladdr(stack[depth], &caller) && strstr(caller.dli_fname, "omp.so")) return 1;
  return 0;
}
//: is_below_younger
// Whether it lies below a frame that belongs further down the stack.
static int is_below_younger(int level, const void *address) {
  ompt_frame_t *frame;
  int is_below = get_task_info(level, NULL, NULL, &frame, NULL, NULL) == 2 && address < frame->enter_frame.ptr;
  while (level-- && get_task_info(level, NULL, NULL, &frame, NULL, NULL) == 2)
    is_below |= address < frame->enter_frame.ptr || address < frame->exit_frame.ptr;
  return address && is_below;
}
//: ompt_lint_paint
// What the runtime reads from its stack without having set it is then the same in every run.
__attribute__((noinline)) void ompt_lint_paint(void) {
  char below[4096];
  __asm__ volatile("" : : "r"(memset(below, 0x5a, sizeof below)) : "memory");
}
//: ignore
static int ignore(void) { return 0; }
//: threads thread_count
static pthread_t threads[256];
static int thread_count;
//: ompt_lint_sample
// Gives the other threads time to get as far as they can. Of two that wait here, the first goes first.
void ompt_lint_sample(void) {
  static int waiting;
  for (int left = 40 * __atomic_add_fetch(&waiting, 1, __ATOMIC_SEQ_CST); left--;) usleep(1000);
  __atomic_sub_fetch(&waiting, 1, __ATOMIC_SEQ_CST);
}
//: ompt_lint_sample_by_signal
// Once the other threads stand still, each gets a signal, as from a profiler.
void ompt_lint_sample_by_signal(void) {
  ompt_lint_sample();
  for (int index = 0; index < thread_count; index++)
    if (!pthread_equal(threads[index], pthread_self())) pthread_kill(threads[index], SIGPROF);
  usleep(10000);
}
//: ON
#define ON(name) \
  if (set_callback(ompt_callback_##name, (ompt_callback_t)on_##name) != ompt_set_always) \
    puts("not promised: " #name)
//: ompt_lint_finalize_tool
void ompt_lint_finalize_tool(void) { ((ompt_finalize_tool_t)host_lookup("ompt_finalize_tool"))(); }
//: record_result
static void record_result(long step, const char *what, long expected, long found) {
  printf("expected: %s is %ld\nfound: %ld\n", what, expected, found);
  exit(1);
}
//: ENTRY ROUTINE MANY data_t record_number_chosen
enum { MANY = 1024, IDS_EACH = 64 };
typedef ompt_data_t data_t;
#define ENTRY(type, name, ...) ((type (*)(__VA_ARGS__))host_lookup(name))
#define ROUTINE(type, name, ...) ((type (*)(__VA_ARGS__))dlsym(RTLD_DEFAULT, name))
#define record_number_chosen(what, found) (void)(found)
//: GOMP_atomic_start
void GOMP_atomic_start(void), GOMP_atomic_end(void);

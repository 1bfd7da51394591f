/* What a generated program calls to check its own result. */

enum { MOST_STEPS = 512, MUTEXES = 3 };
static long work_due[MOST_STEPS], work_done[MOST_STEPS], occupants[MUTEXES];

void ompt_lint_expect(long step, const char *what, long expected, long found) {
  if (found != expected) record_result(step, what, expected, found);
}

void ompt_lint_due(long step, long amount) { __atomic_fetch_add(&work_due[step], amount, __ATOMIC_SEQ_CST); }
void ompt_lint_done(long step, long amount) { __atomic_fetch_add(&work_done[step], amount, __ATOMIC_SEQ_CST); }
void ompt_lint_expect_done(long step, const char *what) { ompt_lint_expect(step, what, work_due[step], work_done[step]); }

void ompt_lint_occupy(long step, long mutex, long change) {
  long inside = __atomic_fetch_add(&occupants[mutex], change, __ATOMIC_SEQ_CST);
  if (change > 0) ompt_lint_expect(step, "the number of tasks already inside", 0, inside);
}

/* Returns once `size` threads have come, so that none of them takes another's share. */
void ompt_lint_meet(long step, long size) {
  static long arrived[MOST_STEPS];
  __atomic_fetch_add(&arrived[step], 1, __ATOMIC_SEQ_CST);
  while (__atomic_load_n(&arrived[step], __ATOMIC_SEQ_CST) < size) sched_yield();
}

typedef struct { void (*function)(long); long argument; } thread_call_t;
static void *make_call(void *call) { return ((thread_call_t *)call)->function(((thread_call_t *)call)->argument), NULL; }

void ompt_lint_in_thread(void (*function)(long), long argument) {
  thread_call_t call = {function, argument};
  pthread_t thread;
  if (pthread_create(&thread, NULL, make_call, &call) || pthread_join(thread, NULL)) exit(EXIT_FAILURE);
}

/* Samples threads with a signal, as a profiler does. A thread is sampled once it stands still:
   what it then waits for follows from its last event. */
#include <sys/syscall.h>

enum { MAX_SAMPLED = 256, STEADY_SIGNALS = 6, PAUSE_NS = 300000, MOST_ROUNDS = 10000, START_ROUNDS = 1000 };
typedef struct { volatile int tid, asking, state, steady, pending; volatile uint64_t progress, seen; } sampled_t;

static sampled_t sampled[MAX_SAMPLED];
static uint64_t sampled_count;
static __thread sampled_t *myself __attribute__((tls_model("initial-exec")));
static __thread long entered_step;

static void start_asking(void) {
  if (!myself && LOAD(sampled_count) < MAX_SAMPLED - 64) myself = &sampled[next(&sampled_count) - 1];
  if (myself) myself->asking = 1;
}

static void stop_asking(int lives_on) {
  if (!myself) return;
  myself->tid = !lives_on ? 0 : myself->tid ? myself->tid : (int)syscall(SYS_gettid);
  myself->progress++;
  myself->asking = 0;
}

static void on_sampling_signal(int number) {
  uint64_t wait_id;
  int state = get_state(&wait_id), still = !myself->asking && myself->progress == myself->seen && state == myself->state;
  myself->seen = myself->progress;
  myself->state = state;
  myself->steady = still ? myself->steady + 1 : 0;
  if (myself->steady == STEADY_SIGNALS) inquire("sample", NULL, NULL, NULL, 0);
  myself->pending = 0;
}

static int threads_of_the_process(void) {
  struct stat tasks;
  return stat("/proc/self/task", &tasks) ? 0 : (int)tasks.st_nlink - 2;
}

/* One round of signals. Returns how many other threads have yet to stand still. */
static int signal_the_others(int round) {
  static char answered[MAX_SAMPLED];
  int known = 0, moving = 0;
  for (uint64_t index = 0; index < LOAD(sampled_count); index++) {
    sampled_t *other = &sampled[index];
    known += other->tid != 0;
    if (!round) other->steady = answered[index] = 0;
    if (other == myself || !other->tid) continue;
    if (other->steady >= STEADY_SIGNALS && other->progress == other->seen) continue;
    moving++;
    /* A whole pause lies between an answer and the next signal, for the thread to move on in. */
    if (other->pending || !answered[index]++) continue;
    other->pending = 1, answered[index] = 0;
    if (syscall(SYS_tgkill, getpid(), other->tid, SIGPROF)) other->tid = other->pending = 0;
  }
  return moving + (round < START_ROUNDS && known < threads_of_the_process());
}

/* Of two threads that sample, the one at the later step goes first, whichever came first. So the
   creator of a task moves on, and is then sampled by the task. */
void ompt_lint_sample(void) {
  static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
  static pthread_cond_t turn_is_over = PTHREAD_COND_INITIALIZER;
  static long latest_step;
  const struct timespec pause = {0, PAUSE_NS};
  struct sigaction action = {.sa_handler = on_sampling_signal, .sa_flags = SA_RESTART};
  long step = entered_step, seen = 0;
  if (!get_state || tool_is_finalized) return;
  while (seen < step && !SWAP(latest_step, seen, step)) {}
  pthread_mutex_lock(&one_at_a_time);
  sigaction(SIGPROF, &action, NULL);
  do {
    while (LOAD(latest_step) > step) pthread_cond_wait(&turn_is_over, &one_at_a_time);
    for (int round = 0; round < MOST_ROUNDS && signal_the_others(round); round++) nanosleep(&pause, NULL);
  } while (LOAD(latest_step) > step);
  SWAP(latest_step, step, 0);
  pthread_cond_broadcast(&turn_is_over);
  pthread_mutex_unlock(&one_at_a_time);
}

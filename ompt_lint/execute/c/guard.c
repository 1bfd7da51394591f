/* Survives a fault in an entry point. The handler is there only while some thread asks, so the
   program finds its own whenever it looks. */

static const int fault_signals[] = {SIGSEGV, SIGBUS};
static struct sigaction program_actions[2];
static int guarded_threads, is_changing_guard;
static __thread struct { sigjmp_buf *escape; const char *volatile entry; volatile int level; } guard __attribute__((tls_model("initial-exec")));

/* Names the entry point that a fault is to be blamed on. */
#define ASKING(name, at_level) (guard.entry = name, guard.level = at_level)

static void on_fault(int number, siginfo_t *details, void *context) {
  if (guard.escape && details->si_code > 0) siglongjmp(*guard.escape, 1);
  /* The program's own: it faults again, or is sent again, under the program's handler. */
  sigaction(number, &program_actions[number != SIGSEGV], NULL);
  if (details->si_code <= 0) raise(number);
}

static void count_guarded(int change) {
  struct sigaction ours = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK}, found;
  while (__atomic_exchange_n(&is_changing_guard, 1, __ATOMIC_ACQUIRE)) sched_yield();
  guarded_threads += change;
  for (int index = 0; index < 2; index++) {
    if (change > 0 && guarded_threads == 1 && !sigaction(fault_signals[index], &ours, &found) && found.sa_sigaction != on_fault)
      program_actions[index] = found;
    /* Another thread of the program may have set a handler meanwhile, which then stays. */
    if (!guarded_threads && !sigaction(fault_signals[index], &program_actions[index], &found) && found.sa_sigaction != on_fault)
      sigaction(fault_signals[index], &found, NULL);
  }
  __atomic_store_n(&is_changing_guard, 0, __ATOMIC_RELEASE);
}

/* Only the thread that forked lives on, and it was not asking. */
static void drop_guard_in_child(void) {
  is_changing_guard = 0;
  if (guarded_threads) guarded_threads = 1, count_guarded(-1);
}

/* Returns 0 if `ask` faulted. No other signal comes meanwhile, so no handler of the program's is cut short. */
static int survives(void (*ask)(void *), void *argument) {
  sigjmp_buf escape;
  sigset_t others, before;
  sigfillset(&others), sigdelset(&others, SIGSEGV), sigdelset(&others, SIGBUS);
  pthread_sigmask(SIG_SETMASK, &others, &before);
  count_guarded(+1);
  volatile int is_whole = 0;
  if (!sigsetjmp(escape, 0)) guard.escape = &escape, ask(argument), is_whole = 1;
  guard.escape = NULL;
  count_guarded(-1);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return is_whole;
}

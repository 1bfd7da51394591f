/* Makes the threads that OMPT_LINT_LINGER names pause at their marks; see pace.py. */
#define HAS_PACE

static void linger(void) {
  enum { MICROSECONDS = 500, MOST_PAUSES = 400 };
  static __thread int pauses;
  const char *who = getenv("OMPT_LINT_LINGER");
  if (who && strstr(who, syscall(SYS_gettid) == getpid() ? "first" : "others") && pauses++ < MOST_PAUSES)
    usleep(MICROSECONDS);
}

/* What a callback is given must hold for as long as it runs. */
static const char *slow_callback;
#define linger_in(name) if (slow_callback && !strcmp(slow_callback, name)) usleep(2000)

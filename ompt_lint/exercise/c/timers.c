/* Takes over the tool's profiling timers. They never run; samples.c sends their signals. */

enum { INTERVAL_TIMERS = 3, MAX_TIMERS = 4096, LONGEST_PERIOD = 100 * MILLISECOND };

/* `thread` is the one that gets the signal, or 0 for any. `setting` is zero unless it is ours. */
typedef struct { int is_used, signal, code; pid_t thread; timer_t id; union sigval value; struct itimerspec setting; } tool_timer_t;

static tool_timer_t timers[MAX_TIMERS] = {
    [ITIMER_REAL] = {1, SIGALRM, SI_KERNEL}, [ITIMER_VIRTUAL] = {1, SIGVTALRM, SI_KERNEL}, [ITIMER_PROF] = {1, SIGPROF, SI_KERNEL}};
static int timer_count = INTERVAL_TIMERS, has_profiling_timer;

static int is_armed(const struct itimerspec *setting) { return setting->it_value.tv_sec || setting->it_value.tv_nsec; }

static int is_play_thread(pid_t id) {
  for (int number = 1; number <= thread_count; number++) if (threads[number].id == id) return 1;
  return id == getpid();
}

/* A slow timer with another signal may be a watchdog, and is left to run. */
static int is_for_profiling(const tool_timer_t *timer, const struct itimerspec *setting, int is_absolute) {
  const struct timespec *period = is_absolute ? &setting->it_interval : &setting->it_value;
  int is_fast = !period->tv_sec && period->tv_nsec && period->tv_nsec <= LONGEST_PERIOD && !setting->it_interval.tv_sec;
  if (!is_armed(setting) || (timer->thread && !is_play_thread(timer->thread))) return 0;
  return timer->signal == SIGPROF || timer->signal == SIGVTALRM || is_fast;
}

/* Returns what the system's timer is to be set to. */
static struct itimerspec take_over(tool_timer_t *timer, const struct itimerspec *setting, int is_absolute) {
  const struct itimerspec off = {0};
  if (!is_for_profiling(timer, setting, is_absolute)) return timer->setting = off, *setting;
  if (!has_profiling_timer) has_profiling_timer = 1, say("timer");
  return timer->setting = *setting, off;
}

static struct timespec fine(struct timeval time) { return (struct timespec){time.tv_sec, time.tv_usec * MICROSECOND}; }
static struct timeval coarse(struct timespec time) { return (struct timeval){time.tv_sec, time.tv_nsec / MICROSECOND}; }
static struct itimerval coarse_setting(struct itimerspec setting) { return (struct itimerval){coarse(setting.it_interval), coarse(setting.it_value)}; }

EXPORTED int getitimer(__itimer_which_t which, struct itimerval *setting) {
  if ((unsigned)which >= INTERVAL_TIMERS || !is_armed(&timers[which].setting)) return syscall(SYS_getitimer, which, setting);
  return *setting = coarse_setting(timers[which].setting), 0;
}

EXPORTED int setitimer(__itimer_which_t which, const struct itimerval *given, struct itimerval *before) {
  const struct itimerval setting = given ? *given : (struct itimerval){0};
  if ((unsigned)which >= INTERVAL_TIMERS) return syscall(SYS_setitimer, which, given, before);
  if (before) getitimer(which, before);
  struct itimerval real = coarse_setting(take_over(&timers[which], &(struct itimerspec){fine(setting.it_interval), fine(setting.it_value)}, 0));
  return syscall(SYS_setitimer, which, &real, NULL);
}

static tool_timer_t *timer_of(timer_t id) {
  for (int index = INTERVAL_TIMERS; index < timer_count; index++)
    if (timers[index].is_used && timers[index].id == id) return &timers[index];
  return NULL;
}

static tool_timer_t *unused_timer(void) {
  for (int index = INTERVAL_TIMERS; index < MAX_TIMERS; index++)
    if (!__atomic_exchange_n(&timers[index].is_used, 1, __ATOMIC_ACQUIRE)) {
      if (index >= timer_count) timer_count = index + 1;
      return &timers[index];
    }
  return NULL;
}

EXPORTED int timer_create(clockid_t clock, struct sigevent *given, timer_t *id) {
  if (NEXT(timer_create)(clock, given, id)) return -1;
  struct sigevent event = given ? *given : (struct sigevent){.sigev_value.sival_ptr = *id, .sigev_signo = SIGALRM, .sigev_notify = SIGEV_SIGNAL};
  tool_timer_t *timer = event.sigev_notify == SIGEV_SIGNAL || event.sigev_notify == SIGEV_THREAD_ID ? unused_timer() : NULL;
  pid_t thread = clock == CLOCK_THREAD_CPUTIME_ID ? syscall(SYS_gettid) : 0;
  if (event.sigev_notify == SIGEV_THREAD_ID) thread = event._sigev_un._tid;
  if (timer) *timer = (tool_timer_t){1, event.sigev_signo, SI_TIMER, thread, *id, event.sigev_value};
  return 0;
}

EXPORTED int timer_gettime(timer_t id, struct itimerspec *setting) {
  tool_timer_t *timer = timer_of(id);
  if (!timer || !is_armed(&timer->setting)) return NEXT(timer_gettime)(id, setting);
  return *setting = timer->setting, 0;
}

EXPORTED int timer_settime(timer_t id, int flags, const struct itimerspec *given, struct itimerspec *before) {
  tool_timer_t *timer = timer_of(id);
  if (!timer || !given) return NEXT(timer_settime)(id, flags, given, before);
  struct itimerspec setting = *given;
  if (before) timer_gettime(id, before);
  setting = take_over(timer, &setting, flags & TIMER_ABSTIME);
  return NEXT(timer_settime)(id, flags, &setting, NULL);
}

EXPORTED int timer_delete(timer_t id) {
  tool_timer_t *timer = timer_of(id);
  if (timer) *timer = (tool_timer_t){0};
  return NEXT(timer_delete)(id);
}

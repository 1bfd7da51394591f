/* Sends the signals of the tool's timers, at points that depend on the seed and the script alone. */

/* One point in `period` is chosen. They are numbered, and those from `first` to `last` are used. */
static struct { uint64_t period, first, last, chosen, sent; } sampling;

/* A fault in a handler that blocks these would end the process without a stack. */
static int can_receive(int number) {
  const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, STUCK_SIGNAL};
  struct sigaction action;
  sigset_t blocked;
  int blocks_faults = 0;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  if (sigismember(&blocked, number) || sigaction(number, NULL, &action) || action.sa_handler == SIG_IGN) return 0;
  for (size_t index = 0; index < COUNT(faults); index++) {
    blocks_faults |= sigismember(&action.sa_mask, faults[index]);
    sigdelset(&action.sa_mask, faults[index]);
  }
  if (blocks_faults) sigaction(number, &action, NULL);
  return 1;
}

static void send_signal(const tool_timer_t *timer) {
  siginfo_t details = {.si_signo = timer->signal, .si_code = timer->code};
  const int errno_before = errno;
  details.si_value = timer->value;
  errno = EDOM;
  syscall(SYS_rt_tgsigqueueinfo, getpid(), me->id, timer->signal, &details);
  /* ThreadSanitizer holds a signal back until the next call that it intercepts. */
  if (__tsan_acquire) usleep(0);
  if (errno != EDOM) misuse("unsafe-in-handler", "changes errno");
  errno = errno_before;
}

static void fire(tool_timer_t *timer, sample_place_t place) {
  if (lists_events && report->used < REPORT_BYTES / 2)
    say("event %d %lu %d %d %d %d", cursor, (unsigned long)sampling.chosen, timer->signal, place, me->self ? me->state : ompt_state_undefined, me->is_unavailable);
  if (is_replay()) say("thread %d: signal %d", me->number, timer->signal);
  timer->setting.it_value = timer->setting.it_interval;
  sampling.sent++, note_activity();
  me->is_in_handler = is_any_in_handler = 1;
  AS("signal_handler", send_signal(timer));
  me->is_in_handler = is_any_in_handler = 0;
}

/* `point` tells the points of one line apart. Returns bits for further choices, or 0. */
static uint64_t choose(int point) {
  if (!has_profiling_timer || rounds || is_winding_down || is_relieved) return 0;
  uint64_t bits = mixed((uint64_t)cursor << 8 | 128 | point);
  if ((bits >> 8) % sampling.period) return 0;
  sampling.chosen++;
  return sampling.first <= sampling.chosen && sampling.chosen <= sampling.last ? bits | 128 : 0;
}

static void fire_timers(sample_place_t place) {
  for (tool_timer_t *timer = timers; timer < timers + timer_count; timer++)
    if (is_armed(&timer->setting) && (!timer->thread || timer->thread == me->id) && can_receive(timer->signal)) fire(timer, place);
}

static int is_waiting(void) { return me->state >= ompt_state_wait_barrier && me->state < ompt_state_idle; }

/* Shows the thread as it would be there, with `task` running. */
static void sample(sample_place_t place, int point, object_t *task) {
  const int is_taken = !me->is_announced ? TAKES(samples_outside_threads) : place == IN_PROGRAM ? TAKES(samples_in_program) : TAKES(samples_in_runtime);
  const uint64_t bits = is_taken ? choose(point) : 0;
  if (!bits) return;
  object_t *const current = me->task;
  const int state = me->state;
  ompt_frame_t *frame = task && task->storage ? &task->storage->frame : &(ompt_frame_t){0};
  const ompt_data_t exit_frame = frame->exit_frame;
  me->task = task;
  /* Only in this state may a thread get a copy of an ended region's data (6.0 §36.14). */
  if (task && !task->region->storage) me->state = ompt_state_wait_barrier_implicit_parallel;
  if (place == IN_RUNTIME && !is_waiting() && bits & 1) me->state = ompt_state_overhead;
  if (place == IN_RUNTIME && lines[cursor < line_count ? cursor : 0].flags & IN_TRANSITION && bits & 2) frame->exit_frame.ptr = NULL;
  me->is_in_runtime = place == IN_RUNTIME ? bits & 4 : is_waiting();
  me->is_unavailable = TAKES(unavailable_information) && task && bits & 8;
  fire_timers(me->is_announced ? place : OUTSIDE_THREAD);
  frame->exit_frame = exit_frame;
  me->task = current, me->state = state, me->is_in_runtime = me->is_unavailable = 0;
}

/* Where a callback calls out: it has taken a lock, reads the clock, or asks the runtime. */
static void sample_in_callback(void) {
  if (!has_profiling_timer || !TAKES(samples_in_callbacks) || __tsan_acquire) return;
  if (!me->is_in_callback || me->is_in_handler || is_unwinding) return;
  if (choose(FIRST_POINT_IN_CALLBACK + me->calls_out++ % 64)) fire_timers(IN_CALLBACK);
}

EXPORTED int pthread_mutex_lock(pthread_mutex_t *mutex) {
  int result = NEXT(pthread_mutex_lock)(mutex);
  return sample_in_callback(), result;
}

EXPORTED int pthread_spin_lock(pthread_spinlock_t *lock) {
  int result = NEXT(pthread_spin_lock)(lock);
  return sample_in_callback(), result;
}

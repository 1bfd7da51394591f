/* Plays a script's lines in their order, each on its own thread. One thread runs at a time. */

static line_t *lines;
static int line_count, cursor, shutdown_line, round_line, round_number;
static int is_winding_down, is_relieved, lists_events;
static thread_t *threads, *running, *ended_thread;
static ompt_start_tool_result_t *tool;

/* ThreadSanitizer sees none of the turns, only what the specification would order. */
extern void __tsan_acquire(void *) __attribute__((weak)), __tsan_release(void *) __attribute__((weak));
static void learn_what_others_did(void) { if (__tsan_acquire) __tsan_acquire(&cursor); }
static void tell_others(void) { if (__tsan_release) __tsan_release(&cursor); }

static void play(void);

static void wait_for_turn(void) {
  while (!__atomic_exchange_n(&me->has_turn, 0, __ATOMIC_ACQUIRE))
    syscall(SYS_futex, &me->has_turn, FUTEX_WAIT_PRIVATE, 0, NULL, NULL, 0);
}

static void *run_thread(void *thread) {
  char stack[MAX_DEPTH * 32];
  (me = thread)->stack = stack + sizeof stack;
  watch_thread();
  wait_for_turn();
  play();
  return NULL;
}

static void give_turn(thread_t *next) {
  if (!next->has_started && (next->has_started = 1) && pthread_create(&next->handle, NULL, run_thread, next))
    say("unable it cannot start a thread"), _exit(FAILED);
  __atomic_store_n(&next->has_turn, 1, __ATOMIC_RELEASE);
  syscall(SYS_futex, &next->has_turn, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

static int is_skipped(const line_t *line) {
  thread_t *thread = &threads[line->thread];
  if (is_relieved) {
    /* A runtime may hold a late worker until the next region. */
    thread->is_blocked |= !!(line->flags & LATE);
    return thread->is_blocked || line->operation == OP_free || cursor >= shutdown_line;
  }
  if (round_number && line->flags & ONCE) return 1;
  if (!is_winding_down) return 0;
  if (line->flags & OF_DEVICE && !device.is_initialized) return 1;
  return line->flags & LATE ? !thread->task : !(line->flags & ENDING && thread->has_started);
}

static line_t *next_line(void) {
  while (cursor < line_count && is_skipped(&lines[cursor])) cursor++;
  return cursor < line_count ? &lines[cursor] : NULL;
}

static int is_dispatched(const line_t *line) {
  int event = line->operation;
  if (answers[event] == ompt_set_sometimes) return mixed(report->line) % 2;
  return answers[event] != ompt_set_sometimes_paired || mixed(line->pair) % 2;
}

static void dispatch(const line_t *line) {
  ompt_callback_t callback = callbacks[line->operation];
  int held = temporary_count;
  if (!callback || !is_dispatched(line)) return;
  if (is_replay()) say("%s", line->comment);
  if (lists_events && !round_number && report->used < REPORT_BYTES / 2) say("event %d", cursor);
  ompt_frame_t *frame = me->task && me->task->storage ? &me->task->storage->frame : &(ompt_frame_t){0};
  frame->enter_frame.ptr = me->stack - 32 * (me->task ? me->task->depth : 0) - 24;
  me->is_in_transition = line->flags & IN_TRANSITION;
  AS(events[line->operation].name, call(line->operation, callback, line->words));
  if (is_detached) return;
  frame->enter_frame.ptr = NULL;
  release_temporaries(held);
}

static void start_task(object_t *task, object_t *below, int thread_num) {
  const int flags = ompt_frame_runtime | ompt_frame_stackaddress;
  task->below = below, task->thread_num = thread_num;
  task->depth = below && below->depth < MAX_DEPTH - 2 ? below->depth + 1 : 0;
  if (task->storage) task->storage->frame = (ompt_frame_t){{.ptr = below ? me->stack - 32 * task->depth - 8 : NULL}, {0}, flags, flags};
}

static void say_memory(void) {
  extern size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));
#if __GLIBC_PREREQ(2, 33)
  struct mallinfo2 heap = mallinfo2();
#else
  struct mallinfo heap = mallinfo();
#endif
  say("memory %zu", __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes() : (size_t)heap.uordblks + heap.hblkhd);
}

static void end_round(void) {
  if (rounds && !(++round_number % (rounds / 3))) say_memory();
  if (round_number < rounds) { cursor = round_line; return; }
  round_number = 0;
  if (TAKES(finalized_at_exit)) cursor++, set_doing("exit"), exit(0);
}

static void execute(const line_t *line) {
  const uint64_t *word = line->words;
  me->task = object(line->task), me->state = line->state;
  if (!(line->flags & INDEPENDENT)) learn_what_others_did();
  switch (line->operation) {
  case OP_thread: if (!me->self) me->self = create(word[0], THREAD); break;
  case OP_region: create(word[0], REGION); break;
  case OP_device_region: create(word[0], DEVICE_REGION); break;
  case OP_operation: create(word[0], OPERATION); break;
  case OP_task: {
    object_t *task = create(word[0], TASK);
    task->flags = word[1], task->region = object(word[2]), task->team_size = word[3], task->outer = object(word[4]);
    break;
  }
  case OP_start: start_task(object(word[0]), object(word[1]), word[2]); break;
  case OP_free: if (objects[word[0]].storage) destroy(&objects[word[0]]); break;
  case OP_target: me->target = word[0], me->operation = word[1], me->is_in_target = word[2]; break;
  case OP_transfer: trace_transfer(word[0], word[1], word[2], word[3]); break;
  case OP_kernel: trace_kernel(); break;
  case OP_device_begins: device.is_initialized = 1; break;
  case OP_device_stops: device.is_tracing = 0, return_buffer(); break;
  case OP_device_ended: device.is_finalized = 1; break;
  case OP_round: round_line = cursor; break;
  case OP_shutdown: if (!is_winding_down) end_round(); break;
  case OP_leave: me->self = NULL, me->has_ended = 1; break;
  case OP_finalize: me->self = NULL; AS("finalize", tool->finalize(&tool->tool_data)); if (rounds) say_memory(); break;
  default: dispatch(line);
  }
  tell_others();
}

static void play(void) {
  for (line_t *line; (line = next_line());) {
    if (line->thread != me->number) {
      thread_t *next = running = &threads[line->thread];
      int has_ended = me->has_ended;
      if (has_ended) ended_thread = me;
      give_turn(next);
      if (has_ended) return;
      wait_for_turn();
      continue;
    }
    /* The tool's thread-local destructors run before the play goes on. */
    if (ended_thread) pthread_join(ended_thread->handle, NULL), ended_thread = NULL;
    report->line = cursor;
    is_shutting_down |= cursor > shutdown_line;
    execute(line);
    cursor++;
  }
  while (is_relieved) pause();
}

/* ompt_finalize_tool: all that is open ends as if the program were exiting (6.0 §36.20). */
static void wind_down(void) {
  is_winding_down = is_shutting_down = 1;
  cursor += cursor <= shutdown_line;
  play();
  is_detached = 1;
}

static void play_at_exit(void) {
  if (me->doing || cursor <= shutdown_line) {
    if (is_first_failure()) say("exit"), say_stack(NULL);
    return;
  }
  play();
  set_doing("exit");
  say("done");
}

/* A callback may rightly wait for one on another thread, which in a real runtime would run on.
   So before a wait counts as a hang, the others get their turns, and the play ends if that helps. */
static void *watch_for_hangs(void *limit) {
  const long limit_ms = (long)limit, tick_ms = 20;
  uint64_t seen = 0;
  long stalled_ms = 0, relieved_ms = 0;
  thread_t *stuck = NULL;
  report_t position;
  for (;; usleep(tick_ms * 1000)) {
    uint64_t now = __atomic_load_n(&progress, __ATOMIC_RELAXED) + (uint64_t)cursor;
    stalled_ms = now == seen ? stalled_ms + tick_ms : 0, seen = now;
    relieved_ms += is_relieved ? tick_ms : 0;
    const char *doing = running->doing;
    /* Starting and ending a tool may well take long. */
    int is_between_events = cursor && cursor < line_count - 1 && strcmp(report->doing, "exit");
    if (stalled_ms >= (is_between_events ? 1 : 5) * limit_ms || relieved_ms >= limit_ms) {
      if (stuck) *report = (report_t){position.line, report->used}, memcpy(report->doing, position.doing, sizeof position.doing);
      if (!is_replay()) pthread_kill((stuck ? stuck : ended_thread ? ended_thread : running)->handle, STUCK_SIGNAL);
      sleep(1), say("hang"), _exit(FAILED);
    }
    int may_wait = is_relieved || (doing && !strcmp(doing, "mutex_acquired"));
    if (!doing || !cursor || cursor >= shutdown_line || stalled_ms < (may_wait ? 3 * tick_ms : limit_ms / 2)) continue;
    if (!is_relieved) stuck = running, position = *report, say("relieved");
    running->is_blocked = is_relieved = 1;
    line_t *line = next_line();
    if (line) give_turn(running = &threads[line->thread]);
  }
  return NULL;
}

/* Plays a script's lines in their order, each on its own thread. One thread runs at a time. */

static int shutdown_line, round_line;
static thread_t *running, *ended_thread;
static ompt_start_tool_result_t *tool;

static void play(void);

static void wait_for_turn(void) {
  while (!__atomic_exchange_n(&me->has_turn, 0, __ATOMIC_ACQUIRE))
    syscall(SYS_futex, &me->has_turn, FUTEX_WAIT_PRIVATE, 0, NULL, NULL, 0);
}

static void *run_thread(void *thread) {
  char stack[MAX_DEPTH * 32];
  (me = thread)->stack = stack + sizeof stack;
  me->id = syscall(SYS_gettid);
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
  if (line->flags & LOST) return 0;
  if (answers[event] == ompt_set_sometimes) return mixed(report->line) % 2;
  return answers[event] != ompt_set_sometimes_paired || mixed(line->pair) % 2;
}

static void run_callback(const line_t *line, ompt_callback_t callback) {
  const int held = me->temporary_count, was_in_callback = me->is_in_callback;
  if (is_replay()) say("%s", line->comment);
  if (lists_events && !round_number && report->used < REPORT_BYTES / 2) say("event %d", cursor);
  const int watches = is_watched(line->operation);
  const uint64_t effects = watches ? digest_of_effects() : 0;
  mark_entry_to_runtime(me->task, me->is_in_runtime = 1);
  /* A runtime may know nothing while it moves a thread from one task or region to another. */
  me->is_unavailable = TAKES(unavailable_information) && line->flags & IN_TRANSITION;
  me->is_in_callback = 1, me->clock_reads = me->calls_out = 0;
  AS(events[line->operation].name, call(line->operation, callback, line->words));
  me->is_in_callback = was_in_callback, me->is_in_runtime = me->is_unavailable = 0;
  if (is_detached) return;
  if (watches) compare_effects(effects);
  release_temporaries(held);
}

/* The thread ran `earlier` before this line. A runtime may switch before or after the callback. */
static void dispatch(const line_t *line, object_t *earlier) {
  ompt_callback_t callback = callbacks[line->operation];
  sample(IN_RUNTIME, BEFORE_CALLBACK, me->task);
  move_clock(line->time);
  if (callback && is_dispatched(line)) run_callback(line, callback);
  if (line->operation == ompt_callback_thread_begin) me->is_announced = 1;
  if (line->operation == ompt_callback_thread_end) me->is_announced = 0;
  const int lingers = line->operation == ompt_callback_task_schedule && mixed(cursor) % 2;
  sample(IN_RUNTIME, AFTER_CALLBACK, lingers ? earlier : me->task);
}

static void start_task(object_t *task, object_t *below, int thread_num) {
  const int flags = ompt_frame_runtime | ompt_frame_stackaddress;
  task->below = below, task->thread_num = thread_num, task->stack = me->stack;
  task->depth = below && below->depth < MAX_DEPTH - 2 ? below->depth + 1 : 0;
  if (task->storage) task->storage->frame = (ompt_frame_t){{.ptr = below ? me->stack - 32 * task->depth - 8 : NULL}, {0}, flags, flags};
}

static void end_round(void) {
  if (rounds && !(++round_number % (rounds / 3))) say_memory();
  if (round_number < rounds) { cursor = round_line; return; }
  round_number = 0;
  tear_down();
  if (TAKES(finalized_at_exit)) cursor++, set_doing("exit"), exit(0);
}

static void finalize_tool(void) {
  me->self = NULL;
  AS("finalize", tool->finalize(&tool->tool_data));
  if (rounds) say_memory(), say_largest_site();
  sample(IN_PROGRAM, AFTER_CALLBACK, NULL);
}

static void execute(const line_t *line) {
  const uint64_t *word = line->words;
  object_t *earlier = me->task;
  if (!(line->flags & INDEPENDENT)) learn_what_others_did();
  if (line->flags & FIRST) sample(IN_PROGRAM, BEFORE_LINE, earlier);
  me->task = object(line->task), me->state = line->state;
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
  case OP_inherit: data(word[0])->value = data(word[1])->value; break;
  case OP_waits_for: me->wait_id = word[0]; break;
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
  case OP_finalize: finalize_tool(); break;
  default: dispatch(line, earlier);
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
  if (cursor < shutdown_line) say("unverifiable");
  is_winding_down = is_shutting_down = 1;
  cursor += cursor <= shutdown_line;
  play();
  is_detached = 1;
}

static void play_at_exit(void) {
  if (is_child()) return;
  if (me->doing || cursor <= shutdown_line) {
    if (is_first_failure()) say("exit"), say_stack(NULL);
    return;
  }
  play();
  set_doing("exit");
  say("done %lu", (unsigned long)sampling.sent);
}

/* A callback may rightly wait for one on another thread, which in a real runtime would run on.
   So before a wait counts as a hang, the others get their turns, and the play ends if that helps. */
static void *watch_for_hangs(void *limit) {
  const long limit_ms = (long)limit, tick_ms = 20, least_setup_ms = 30000;
  uint64_t seen = 0;
  long stalled_ms = 0, relieved_ms = 0;
  thread_t *stuck = NULL;
  report_t position;
  for (;; usleep(tick_ms * 1000)) {
    uint64_t now = __atomic_load_n(&progress, __ATOMIC_RELAXED) + (uint64_t)cursor;
    stalled_ms = now == seen ? stalled_ms + tick_ms : 0, seen = now;
    relieved_ms += is_relieved ? tick_ms : 0;
    const char *doing = running->doing;
    if (is_in_setup && stalled_ms < least_setup_ms) continue;
    /* Starting and ending a tool may well take long. */
    int is_between_events = cursor && cursor < line_count - 1 && strcmp(report->doing, "exit");
    if (stalled_ms >= (is_between_events ? 1 : 5) * limit_ms || relieved_ms >= limit_ms) {
      if (stuck) *report = (report_t){position.line, report->used, position.printed}, memcpy(report->doing, position.doing, sizeof position.doing);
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

/* Under a limit, takes repeats out of the trace again, so that what is left can be judged.

   A *part* is an outermost parallel region, or a phase of one between two barriers. It is written
   like anything else, so a crash keeps it. When it is over, and had nothing unusual, and left nothing
   behind, the trace is rolled back over it. Each thread marks where its share of a part begins.
   `thinning` in spec/profiles/recording.yaml says what each callback means here. */

enum { MAX_THINNED_THREADS = 4096, MAX_SURVIVING_BYTES = 1 << 20, REGION_TAG = 1 };
enum { IDLE, WRITING, FROZEN };
enum { NEEDED = RARE + 1 };

/* `balance` is 0 if every task and lock that began in the part has ended in it. */
typedef struct { uint64_t balance; int rarity; } share_t;
/* A thread `is_muted` while it reports the end of a region that was taken out. */
typedef struct {
  _Alignas(64) int state;
  int is_member, is_in_outermost, is_muted, implicit_tasks, open_brackets, marks_passed;
  uint64_t phase;
  share_t of_region, of_phase[2];
} writer_t;

static writer_t writers[MAX_THINNED_THREADS];
static __thread int callbacks_entered __attribute__((tls_model("initial-exec")));
static uint64_t active_regions;
static int is_deciding;
static struct { uint64_t id, start, size, phase_start[2], passed[2]; int is_open, has_phases; } region;

static inline writer_t *own_writer(void) { return &writers[thread_number < MAX_THINNED_THREADS ? thread_number : 0]; }

static void take_state(writer_t *writer, int state) {
  for (int idle = IDLE; !SWAP(writer->state, idle, state); idle = IDLE) sched_yield();
}

static inline void weigh(int rarity) {
  writer_t *me = own_writer();
  share_t *phase = &me->of_phase[me->phase & 1];
  if (rarity > me->of_region.rarity) me->of_region.rarity = rarity;
  if (rarity > phase->rarity) phase->rarity = rarity;
}

static inline void tilt(uint64_t object, uint64_t meaning, int direction) {
  writer_t *me = own_writer();
  uint64_t change = mixed(mixed(object, meaning), 1) * direction;
  me->of_region.balance += change, me->of_phase[me->phase & 1].balance += change;
}

#define DIRECTION(endpoint) (((endpoint) == ompt_scope_begin) - ((endpoint) == ompt_scope_end))

static inline uint64_t id_of(const data_t *data) { return data ? data->value : 0; }

static inline void enter_callback(void) {
  if (!LOAD(trace)) trace_of_forked_child();
  number_the_thread();
  if (!callbacks_entered++) take_state(own_writer(), WRITING);
}

static inline void leave_callback(void) {
  if (!--callbacks_entered) __atomic_store_n(&own_writer()->state, IDLE, __ATOMIC_RELEASE);
}

/* A reader skips it. It holds its tag in place of a time. */
static void write_mark(uint64_t tag) {
  record_t *record = reserve(sizeof *record);
  if (record) record->time = tag, commit_event(record, PADDING);
}

/* The less room is left, the rarer a part must be to stay. */
static int is_wanted(int rarity, uint64_t start) {
  return start < trace_limit / 2 || rarity >= (start < trace_limit / 4 * 3 ? DUE_AGAIN : RARE);
}

/* A thread's share lies between its marks `from` and `to`. What else lies there is written again.
   Every other thread is frozen, apart from one that has just begun. */
static int take_out(uint64_t start, uint64_t from, uint64_t to) {
  static char surviving[MAX_SURVIVING_BYTES];
  const uint64_t end = LOAD(trace->end), threads = LOAD(last_thread);
  uint64_t kept = 0, events = 0;
  if (LOAD(trace->lost_from) || end - start >= MAX_PADDING || start < finished_to || threads >= MAX_THINNED_THREADS) return 0;
  for (uint64_t index = 0; index <= threads; index++) writers[index].marks_passed = 0;
  for (uint64_t place = start, bytes; place < end; place += bytes) {
    const record_t *record = record_at(place);
    const uint32_t head = record ? LOAD(record->type_and_words) : 0, type = head & 255;
    /* Notes are chained by their places, and have no thread. */
    if (!head || type == UNFINISHED || !record->thread || record->thread > threads) return 0;
    int *passed = &writers[record->thread].marks_passed;
    bytes = (uint64_t)(head >> 8) * WORD;
    if (type == PADDING && (record->time == from || record->time == to)) *passed = record->time == from ? 1 : 2;
    if (*passed == 1) events += type != PADDING;
    else if (kept + bytes > sizeof surviving) return 0;
    else memcpy(surviving + kept, record, bytes), kept += bytes;
  }
  roll_back(start, end);
  for (uint64_t at = 0; at < kept; at += (uint64_t)(((record_t *)(surviving + at))->type_and_words >> 8) * WORD)
    write_again((record_t *)(surviving + at));
  trace->omitted_parts++, trace->omitted_events += events;
  return 1;
}

/* Returns how many threads there are, or 0 if another thread is deciding. */
static uint64_t freeze_others(void) {
  uint64_t threads = LOAD(last_thread);
  if (threads >= MAX_THINNED_THREADS || __atomic_exchange_n(&is_deciding, 1, __ATOMIC_ACQUIRE)) return 0;
  for (uint64_t index = 1; index <= threads; index++)
    if (index != thread_number) take_state(&writers[index], FROZEN);
  return threads;
}

static void thaw_others(uint64_t threads) {
  for (uint64_t index = 1; index <= threads; index++)
    if (index != thread_number) __atomic_store_n(&writers[index].state, IDLE, __ATOMIC_RELEASE);
  if (threads) __atomic_store_n(&is_deciding, 0, __ATOMIC_RELEASE);
}

static void collect(share_t *whole, share_t *share) {
  whole->balance += share->balance;
  if (share->rarity > whole->rarity) whole->rarity = share->rarity;
  *share = (share_t){0};
}

static void join_region(writer_t *me) {
  me->is_member = 1, me->is_muted = me->implicit_tasks = me->open_brackets = 0, me->phase = 0;
  me->of_region = me->of_phase[0] = me->of_phase[1] = (share_t){0};
  write_mark(REGION_TAG);
}

static void begin_region(const data_t *parallel_data) {
  writer_t *me = own_writer();
  if (next(&active_regions) == 1 && LOAD(trace)) {
    pinned_from = region.start = LOAD(trace->end);
    region.id = id_of(parallel_data);
    region.size = region.passed[0] = region.passed[1] = region.phase_start[0] = region.phase_start[1] = 0;
    region.is_open = region.has_phases = 1;
    join_region(me);
  } else if (me->is_member) {
    /* The threads of a nested region mark no phases. */
    me->of_phase[me->phase & 1].rarity = NEEDED;
  } else {
    /* The threads of another initial thread's region cannot be told from ours. */
    region.is_open = region.has_phases = 0;
  }
}

static void end_region(void) {
  share_t whole = {0};
  if (__atomic_sub_fetch(&active_regions, 1, __ATOMIC_RELAXED)) return;
  uint64_t threads = freeze_others();
  for (writer_t *each = writers + 1; each <= writers + threads; each++)
    if (each->is_member) collect(&whole, &each->of_region);
  int is_gone = threads && region.is_open && !whole.balance && !is_wanted(whole.rarity, region.start) &&
                take_out(region.start, REGION_TAG, 0);
  for (writer_t *each = writers + 1; each <= writers + threads; each++)
    if (each->is_member) each->is_member = 0, each->is_muted = is_gone && each->implicit_tasks;
  region.is_open = region.has_phases = 0, pinned_from = UINT64_MAX;
  thaw_others(threads);
}

static void begin_implicit_task(int flags, const data_t *parallel_data, uint64_t team_size) {
  writer_t *me = own_writer();
  me->is_muted = 0;
  /* The teams of a league are not followed. */
  if (flags & ompt_task_initial) region.is_open = region.has_phases = 0;
  if (!me->is_member && region.is_open) join_region(me);
  if (!me->is_member || me->implicit_tasks++) return;
  if ((me->is_in_outermost = id_of(parallel_data) == region.id)) region.size = team_size;
}

static void end_implicit_task(void) {
  writer_t *me = own_writer();
  if ((me->is_member || me->is_muted) && me->implicit_tasks && !--me->implicit_tasks) me->is_muted = 0;
}

/* Phase n follows a thread's nth barrier. The last thread to leave the next one decides on it. */
static void end_phase(uint64_t phase) {
  share_t whole = {0};
  uint64_t threads = freeze_others(), start = region.phase_start[phase & 1];
  for (writer_t *each = writers + 1; each <= writers + threads; each++)
    if (each->is_member) collect(&whole, &each->of_phase[phase & 1]);
  if (threads && phase && region.has_phases && !whole.balance && !is_wanted(whole.rarity, start) &&
      take_out(start, REGION_TAG + phase, REGION_TAG + phase + 1))
    region.phase_start[~phase & 1] = start;
  region.phase_start[phase & 1] = 0;
  thaw_others(threads);
}

/* After the end of a barrier. One that closes a region has no parallel_data. */
static void pass_barrier(const data_t *parallel_data) {
  writer_t *me = own_writer();
  if (!me->is_member || !me->is_in_outermost || me->implicit_tasks != 1 || !parallel_data || !region.has_phases) return;
  uint64_t phase = me->phase++, none = 0;
  if (me->open_brackets) me->of_phase[0].rarity = me->of_phase[1].rarity = NEEDED;
  SWAP(region.phase_start[~phase & 1], none, LOAD(trace->end));
  write_mark(REGION_TAG + phase + 1);
  if (next(&region.passed[phase & 1]) < region.size) return;
  region.passed[phase & 1] = 0;
  end_phase(phase);
}

/* Phases of a cancelled region need not begin at the same barrier on all threads. */
static void stop_phases(void) { region.has_phases = 0; }

static void forget_parts(void) {
  memset(writers, 0, (last_thread < MAX_THINNED_THREADS ? last_thread + 1 : MAX_THINNED_THREADS) * sizeof *writers);
  memset(&region, 0, sizeof region);
  active_regions = is_deciding = 0, pinned_from = UINT64_MAX;
}

/* The trace of one process: a mapped file that all threads append to.

   A record takes its place with one atomic addition, so the file is in the order of the run, and
   the kernel keeps what a crash or a kill leaves behind. No descriptor stays open, since programs
   close and reuse them. Appending takes no lock and is safe in a signal handler.
   Only windows on the file's end are mapped, so a long trace takes no more addresses than a short.
   trace/compact.py describes the format. */

typedef struct {
  char magic[8];
  uint32_t version, table_bytes;
  uint64_t last_note, allocated, lost_from;
  int32_t lost_errno, finalized, ended, ending;
  /* Every event writes this, so it has a cache line to itself. */
  _Alignas(64) uint64_t end;
  uint64_t omitted_parts, omitted_events;
} preamble_t;

typedef struct { uint32_t type_and_words, thread; uint64_t time; } record_t;

enum { WORD = 8, PADDING = 254, UNFINISHED = 255, MAX_TEXT = 4096, ZEROS = 1 << 16 };
/* A record lies whole in the window where it starts, so each window reaches over the next. */
enum { WINDOW = 1 << 23, MAX_RECORD = WINDOW, MAX_WINDOWS = 1 << 15, MAX_GROWTH = 1 << 22, MAX_PADDING = WORD << 24, MOST_SPARED = 1 << 30 };

/* `ready_to` is the place in the file up to which it can be written. */
typedef struct { char *start; uint64_t ready_to; } window_t;

static preamble_t *trace;
static window_t windows[MAX_WINDOWS];
/* Every record before `finished_to` is whole. */
static uint64_t finished_to, open_notes, last_thread, started;
static int is_unmapping;
/* The file never outgrows `trace_limit`. From `pinned_from` on, it may yet be rolled back. */
static uint64_t trace_limit = UINT64_MAX, pinned_from = UINT64_MAX;
/* So much of the disk is left to the program. */
static uint64_t spared_bytes;
/* The names that the trace may take, in turn: some file systems refuse shared mappings. */
static char trace_stems[3][PATH_MAX], trace_path[PATH_MAX + 32], whole_path[PATH_MAX];
static int stops_at_limit;
/* The other models allocate on a thread's first access, which a signal handler must not. */
static __thread uint32_t thread_number __attribute__((tls_model("initial-exec")));

static preamble_t *trace_of_forked_child(void);

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define SWAP(place, expected, value) \
  __atomic_compare_exchange_n(&(place), &(expected), value, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)

static uint64_t next(uint64_t *counter) { return __atomic_add_fetch(counter, 1, __ATOMIC_RELAXED); }
static uint64_t aligned(uint64_t size) { return (size + WORD - 1) / WORD * WORD; }
static uint32_t text_length(const char *text) { return text ? strnlen(text, MAX_TEXT) : UINT32_MAX; }
static uint64_t tail_bytes(uint32_t count, uint64_t item) { return count == UINT32_MAX ? 0 : count * item; }

static char *copy_tail(char *place, const void *items, uint64_t bytes) {
  if (bytes) memcpy(place, items, bytes);
  return place + aligned(bytes);
}

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

/* Removing a file needs neither space nor a descriptor, so `record` always learns of a loss. */
static void admit_loss(void) { if (*whole_path) unlink(whole_path); }

static void lose_from(preamble_t *log, uint64_t place, int cause) {
  uint64_t first = LOAD(log->lost_from);
  while ((!first || place < first) && !SWAP(log->lost_from, first, place)) {}
  if (!first) log->lost_errno = cause, admit_loss();
}

static uint64_t limit_of(int resource) {
  struct rlimit limit;
  return getrlimit(resource, &limit) || limit.rlim_cur == RLIM_INFINITY ? UINT64_MAX : limit.rlim_cur;
}

static uint64_t free_bytes(int file) {
  struct statvfs disk;
  return fstatvfs(file, &disk) || !disk.f_blocks ? UINT64_MAX : (uint64_t)disk.f_bavail * disk.f_frsize;
}

/* Real zeros, not a hole: a full disk must fail here, and not as SIGBUS in the program. Appending
   never shrinks the file, so threads may do it at once. Returns the size, or 0 with errno. */
static uint64_t extend(int file, uint64_t wanted) {
  static char zeros[ZEROS];
  const uint64_t available = free_bytes(file);
  for (uint64_t added = ZEROS;; added += ZEROS) {
    off_t size = lseek(file, 0, SEEK_END);
    if (size < 0 || (uint64_t)size >= wanted) return size < 0 ? 0 : (uint64_t)size;
    if ((uint64_t)size + 2 * ZEROS > limit_of(RLIMIT_FSIZE)) {
      if (stops_at_limit) raise(SIGXFSZ);
      return errno = EFBIG, 0;
    }
    if (added + spared_bytes > available) return errno = ENOSPC, 0;
    if (write(file, zeros, ZEROS) < 0 && errno != EINTR) return 0;
  }
}

static void raise_to(uint64_t *place, uint64_t value) {
  uint64_t before = LOAD(*place);
  while (before < value && !SWAP(*place, before, value)) {}
}

/* What lies past the file's end stays unreadable: libomp probes a readable address after exec, and
   would get SIGBUS there. */
static int open_window(int file, uint64_t place, uint64_t file_bytes) {
  window_t *window = &windows[place / WINDOW];
  const uint64_t from = place / WINDOW * WINDOW, ready = LOAD(window->ready_to);
  const uint64_t bytes = file_bytes - from < 2 * WINDOW ? file_bytes - from : 2 * WINDOW;
  char *start = LOAD(window->start);
  if (!start) {
    char *mapped = mmap(NULL, 2 * WINDOW, PROT_NONE, MAP_SHARED, file, (off_t)from);
    if (mapped == MAP_FAILED) return 0;
    madvise(mapped, 2 * WINDOW, MADV_DONTFORK);
    madvise(mapped, 2 * WINDOW, MADV_RANDOM);
    if (SWAP(window->start, start, mapped)) start = mapped;
    else munmap(mapped, 2 * WINDOW);
  }
  if (mprotect(start, bytes, PROT_READ | PROT_WRITE)) return 0;
#ifdef MADV_POPULATE_WRITE
  /* One call costs less than a fault for each page. */
  const uint64_t first = ready ? (ready - from) / ZEROS * ZEROS : 0, last = bytes < WINDOW ? bytes : WINDOW;
  if (place > 4 * ZEROS && first < last) madvise(start + first, last - first, MADV_POPULATE_WRITE);
#endif
  raise_to(&window->ready_to, from + bytes);
  return 1;
}

/* No thread comes back to a window once every record that starts in it is whole. */
static void close_finished_windows(uint64_t before) {
  if (__atomic_exchange_n(&is_unmapping, 1, __ATOMIC_ACQUIRE)) return;
  while (finished_to / WINDOW < before / WINDOW) {
    window_t *window = &windows[finished_to / WINDOW];
    if (finished_to >= LOAD(window->ready_to)) break;
    uint32_t head = LOAD(((record_t *)(window->start + finished_to % WINDOW))->type_and_words);
    if (!head || (head & 255) == UNFINISHED || LOAD(open_notes)) break;
    finished_to += (uint64_t)(head >> 8) * WORD;
    if (window != &windows[finished_to / WINDOW]) munmap(window->start, 2 * WINDOW);
  }
  __atomic_store_n(&is_unmapping, 0, __ATOMIC_RELEASE);
}

__attribute__((noinline)) static int make_room(preamble_t *log, uint64_t place, uint64_t end) {
  int saved_errno = errno, file = -1;
  uint64_t size = LOAD(log->allocated), growth = end < MAX_GROWTH ? end : MAX_GROWTH;
  errno = end > trace_limit ? AT_LIMIT : EFBIG;
  if (end + growth > trace_limit) growth = 0;
  int is_possible = end - place <= MAX_RECORD && end / WINDOW < MAX_WINDOWS && end <= trace_limit && (end <= size || !LOAD(log->lost_from));
  if (is_possible) file = open(trace_path, O_RDWR | O_APPEND | O_CLOEXEC);
  if (file >= 0 && size < end && !(size = extend(file, end + growth))) size = extend(file, end);
  /* Threads that extend it at once may overshoot. */
  if (size > trace_limit) size = trace_limit;
  if (file >= 0) raise_to(&log->allocated, size);
  int has_room = file >= 0 && size && open_window(file, place, size);
  if (has_room) close_finished_windows(place < pinned_from ? place : place - pinned_from < MAX_PADDING ? pinned_from : place - MAX_PADDING);
  else lose_from(log, place, errno);
  if (file >= 0) close(file);
  errno = saved_errno;
  return has_room;
}

/* A place for `bytes`, or NULL. Until `commit`, a reader skips it. */
static inline void *reserve(uint64_t bytes) {
  preamble_t *log = LOAD(trace);
  if (__builtin_expect(!log, 0) && !(log = trace_of_forked_child())) return NULL;
  uint64_t place = __atomic_fetch_add(&log->end, bytes, __ATOMIC_RELAXED);
  const window_t *window = &windows[place / WINDOW % MAX_WINDOWS];
  if (__builtin_expect(place + bytes > LOAD(window->ready_to) || bytes > MAX_RECORD, 0) &&
      !make_room(log, place, place + bytes))
    return NULL;
  record_t *record = (record_t *)(window->start + place % WINDOW);
  __atomic_store_n(&record->type_and_words, bytes / WORD << 8 | UNFINISHED, __ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  record->time = now() - started;
  return record;
}

static inline void commit(record_t *record, uint32_t type) {
  __atomic_store_n(&record->type_and_words, (record->type_and_words & ~255u) | type, __ATOMIC_RELEASE);
}

static inline void number_the_thread(void) {
  uint32_t none = 0;
  if (!thread_number) SWAP(thread_number, none, (uint32_t)next(&last_thread));
}

static inline void commit_event(record_t *record, uint32_t type) {
  number_the_thread();
  record->thread = thread_number;
  commit(record, type);
}

/* NULL if its writer has yet to make room for it. */
static record_t *record_at(uint64_t place) {
  const window_t *window = &windows[place / WINDOW];
  return place < LOAD(window->ready_to) ? (record_t *)(window->start + place % WINDOW) : NULL;
}

/* Erases whole records up to the end. A kill at any moment leaves a trace that can be read. */
static void roll_back(uint64_t start, uint64_t end) {
  uint32_t *head = &record_at(start)->type_and_words;
  const uint32_t padding = (end - start) / WORD << 8 | PADDING;
  __atomic_store_n(head, padding, __ATOMIC_SEQ_CST);
  for (uint64_t place = start + sizeof *head, bytes; place < end; place += bytes) {
    /* The last record may reach into a window that is not open yet. */
    const uint64_t index = place / WINDOW - (place >= LOAD(windows[place / WINDOW].ready_to));
    bytes = WINDOW - place % WINDOW < end - place ? WINDOW - place % WINDOW : end - place;
    memset(windows[index].start + (place - index * WINDOW), 0, bytes);
  }
  __atomic_store_n(head, 0, __ATOMIC_SEQ_CST);
  if (!SWAP(trace->end, end, start)) __atomic_store_n(head, padding, __ATOMIC_SEQ_CST);
}

/* With its own thread and time. */
static void write_again(const record_t *earlier) {
  const uint64_t bytes = (uint64_t)(earlier->type_and_words >> 8) * WORD;
  record_t *record = reserve(bytes);
  if (!record) return;
  memcpy(&record->thread, &earlier->thread, bytes - sizeof record->type_and_words);
  commit(record, earlier->type_and_words & 255);
}

/* Of a record that is not yet whole, so that its window is open. */
static uint64_t place_of(const record_t *record) {
  for (uint64_t index = LOAD(trace->end) / WINDOW % MAX_WINDOWS;; index--) {
    uintptr_t offset = (uintptr_t)record - (uintptr_t)LOAD(windows[index].start);
    if (offset < WINDOW) return index * WINDOW + offset;
  }
}

/* Notes are chained, so that a reader finds them all without reading the events. */
static void commit_note(record_t *record, uint32_t type) {
  char *link = (char *)(record + 1) + sizeof(uint32_t); /* After the mask of absent fields. */
  uint64_t place = place_of(record), previous = LOAD(trace->last_note);
  /* The link is written after the commit, so the window must stay open. */
  __atomic_add_fetch(&open_notes, 1, __ATOMIC_SEQ_CST);
  commit(record, type);
  do memcpy(link, &previous, sizeof previous);
  while (!SWAP(trace->last_note, previous, place));
  __atomic_sub_fetch(&open_notes, 1, __ATOMIC_SEQ_CST);
}

static char *put_decimal(char *place, unsigned number) {
  if (number >= 10) place = put_decimal(place, number / 10);
  *place = (char)('0' + number % 10), place[1] = 0;
  return place + 1;
}

/* The first image takes the name as it is; the others add their pid and a count. */
static int create_file(const char *stem) {
  char *suffix = stpcpy(trace_path, stem), *name = strrchr(trace_path, '/');
  if (name) *name = 0, mkdir(trace_path, 0700), *name = '/';
  for (unsigned count = 0;; count++) {
    int file = open(trace_path, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (file >= 0 || errno != EEXIST) return file;
    put_decimal(stpcpy(put_decimal(stpcpy(suffix, "."), (unsigned)getpid()), "."), count);
  }
}

/* The preamble has a mapping of its own, which outlasts the first window. */
static preamble_t *map_new_file(const char *stem, uint64_t first_record) {
  int file = create_file(stem);
  const uint64_t tenth = file < 0 ? 0 : free_bytes(file) / 10;
  spared_bytes = tenth < MOST_SPARED ? tenth : MOST_SPARED;
  uint64_t size = file < 0 ? 0 : extend(file, first_record + ZEROS / 2);
  preamble_t *log = size ? mmap(NULL, first_record, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  int cause = errno;
  /* The lock lasts as long as the mapping, and so tells `record` that this image still runs. */
  if (log != MAP_FAILED) log->allocated = size, flock(file, LOCK_SH), madvise(log, first_record, MADV_DONTFORK);
  else if (file >= 0) unlink(trace_path);
  if (file >= 0) close(file);
  errno = cause;
  return log == MAP_FAILED ? NULL : log;
}

static preamble_t *open_log(const char *table, uint32_t table_bytes) {
  const uint64_t first_record = sizeof(preamble_t) + aligned(table_bytes);
  preamble_t *log = NULL;
  for (int index = 0; !log && index < 3 && *trace_stems[index]; index++) log = map_new_file(trace_stems[index], first_record);
  if (!log) {
    dprintf(STDERR_FILENO, "ompt-lint: cannot create the trace of process %d: %m\n", (int)getpid());
    admit_loss();
    return NULL;
  }
  /* A forked child has its parent's table of windows, and none of the mappings. */
  if (finished_to) memset(windows, 0, sizeof windows);
  finished_to = first_record, open_notes = is_unmapping = 0;
  memcpy(log + 1, table, table_bytes);
  log->version = COMPACT_VERSION, log->table_bytes = table_bytes, log->end = first_record;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  memcpy(log->magic, COMPACT_MAGIC, sizeof log->magic);
  return log;
}

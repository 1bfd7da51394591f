/* The trace of one process: a mapped file that all threads append to.

   A record takes its place with one atomic addition, so the file is in the order of the run, and
   the kernel keeps what a crash or a kill leaves behind. No descriptor stays open, since programs
   close and reuse them. Appending takes no lock and is safe in a signal handler.
   trace/compact.py describes the format. */

typedef struct {
  char magic[8];
  uint32_t version, table_bytes;
  uint64_t last_note, allocated, lost_from;
  int32_t lost_errno, finalized, ended, ending;
  /* Every event writes this, so it has a cache line to itself. */
  _Alignas(64) uint64_t end;
} preamble_t;

typedef struct { uint32_t type_and_words, thread; uint64_t time; } record_t;

enum { WORD = 8, UNFINISHED = 255, MAX_RECORD = (1 << 27) - WORD, MAX_TEXT = 4096, ZEROS = 1 << 16 };
static const uint64_t MAX_TRACE = (uint64_t)1 << 38, MAX_GROWTH = 1 << 22;

static preamble_t *trace;
static uint64_t mapped_bytes, last_thread, started;
static char trace_stem[PATH_MAX], trace_path[PATH_MAX + 32], whole_path[PATH_MAX];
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

/* Real zeros, not a hole: a full disk must fail here, and not as SIGBUS in the program. Appending
   never shrinks the file, so threads may do it at once. Returns the size, or 0 with errno. */
static uint64_t extend(int file, uint64_t wanted) {
  static char zeros[ZEROS];
  for (;;) {
    off_t size = lseek(file, 0, SEEK_END);
    if (size < 0 || (uint64_t)size >= wanted) return size < 0 ? 0 : (uint64_t)size;
    if ((uint64_t)size + 2 * ZEROS > limit_of(RLIMIT_FSIZE)) {
      if (stops_at_limit) raise(SIGXFSZ);
      return errno = EFBIG, 0;
    }
    if (write(file, zeros, ZEROS) < 0 && errno != EINTR) return 0;
  }
}

__attribute__((noinline)) static int make_room(preamble_t *log, uint64_t place, uint64_t end) {
  int saved_errno = errno, file = -1;
  uint64_t before = LOAD(log->allocated), size = 0, growth = end < MAX_GROWTH ? end : MAX_GROWTH;
  errno = EFBIG;
  if (!LOAD(log->lost_from) && end - place <= MAX_RECORD && end + growth + ZEROS < mapped_bytes &&
      (file = open(trace_path, O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0 &&
      !(size = extend(file, end + growth)))
    size = extend(file, end);
  if (size > mapped_bytes) size = mapped_bytes;
  if (size && mprotect(log, size, PROT_READ | PROT_WRITE)) size = 0;
#ifdef MADV_POPULATE_WRITE
  /* One call costs less than a fault for each page. */
  if (size > before && before > 4 * ZEROS) madvise((char *)log + before / ZEROS * ZEROS, size - before, MADV_POPULATE_WRITE);
#endif
  if (!size) lose_from(log, place, errno);
  if (file >= 0) close(file);
  /* Old pages stay in the file, but need not count as the program's memory. */
  if (size && before > 4 * MAX_GROWTH)
    madvise((char *)log + (before - 4 * MAX_GROWTH) / ZEROS * ZEROS, 2 * MAX_GROWTH, MADV_DONTNEED);
  while (before < size && !SWAP(log->allocated, before, size)) {}
  errno = saved_errno;
  return size != 0;
}

/* A place for `bytes`, or NULL. Until `commit`, a reader skips it. */
static inline void *reserve(uint64_t bytes) {
  preamble_t *log = LOAD(trace);
  if (__builtin_expect(!log, 0) && !(log = trace_of_forked_child())) return NULL;
  uint64_t place = __atomic_fetch_add(&log->end, bytes, __ATOMIC_RELAXED);
  if (__builtin_expect(place + bytes > LOAD(log->allocated) || bytes > MAX_RECORD, 0) &&
      !make_room(log, place, place + bytes))
    return NULL;
  record_t *record = (record_t *)((char *)log + place);
  __atomic_store_n(&record->type_and_words, bytes / WORD << 8 | UNFINISHED, __ATOMIC_RELAXED);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  record->time = now() - started;
  return record;
}

static inline void commit(record_t *record, uint32_t type) {
  __atomic_store_n(&record->type_and_words, (record->type_and_words & ~255u) | type, __ATOMIC_RELEASE);
}

static inline void commit_event(record_t *record, uint32_t type) {
  uint32_t none = 0;
  if (!thread_number) SWAP(thread_number, none, (uint32_t)next(&last_thread));
  record->thread = thread_number;
  commit(record, type);
}

/* Notes are chained, so that a reader finds them all without reading the events. */
static void commit_note(record_t *record, uint32_t type) {
  char *link = (char *)(record + 1) + sizeof(uint32_t); /* After the mask of absent fields. */
  uint64_t previous = LOAD(trace->last_note);
  commit(record, type);
  do memcpy(link, &previous, sizeof previous);
  while (!SWAP(trace->last_note, previous, (uint64_t)((char *)record - (char *)trace)));
}

static char *put_decimal(char *place, unsigned number) {
  if (number >= 10) place = put_decimal(place, number / 10);
  *place = (char)('0' + number % 10), place[1] = 0;
  return place + 1;
}

/* The first image takes the name as it is; the others add their pid and a count. */
static int create_file(void) {
  char *suffix = stpcpy(trace_path, trace_stem);
  for (unsigned count = 0;; count++) {
    int file = open(trace_path, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (file >= 0 || errno != EEXIST) return file;
    put_decimal(stpcpy(put_decimal(stpcpy(suffix, "."), (unsigned)getpid()), "."), count);
  }
}

static preamble_t *open_log(const char *table, uint32_t table_bytes) {
  const uint64_t first_record = sizeof(preamble_t) + aligned(table_bytes);
  preamble_t *log = MAP_FAILED;
  int file = create_file();
  uint64_t size = file < 0 ? 0 : extend(file, first_record + ZEROS / 2);
  /* The mapping reaches far past the file's end, so that it never has to move. That part stays
     unreadable: libomp probes a readable address after exec, and would get SIGBUS there. */
  mapped_bytes = limit_of(RLIMIT_AS) / 8 < MAX_TRACE ? limit_of(RLIMIT_AS) / 8 : MAX_TRACE;
  while (size && mapped_bytes >= size &&
         (log = mmap(NULL, mapped_bytes, PROT_NONE, MAP_SHARED, file, 0)) == MAP_FAILED)
    mapped_bytes /= 2;
  if (log == MAP_FAILED || mprotect(log, size, PROT_READ | PROT_WRITE)) {
    dprintf(STDERR_FILENO, "ompt-lint: cannot create the trace of process %d: %m\n", (int)getpid());
    if (file >= 0) close(file), unlink(trace_path);
    admit_loss();
    return NULL;
  }
  /* The lock lasts as long as the mapping, and so tells `record` that this image still runs. */
  flock(file, LOCK_SH);
  close(file);
  madvise(log, mapped_bytes, MADV_DONTFORK);
  madvise(log, mapped_bytes, MADV_RANDOM);
  memcpy(log + 1, table, table_bytes);
  *log = (preamble_t){.version = COMPACT_VERSION, .table_bytes = table_bytes, .allocated = size, .end = first_record};
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  memcpy(log->magic, COMPACT_MAGIC, sizeof log->magic);
  return log;
}

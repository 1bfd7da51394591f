/* Finds out whether a callback does anything: changes memory, writes to a file, or asks the runtime.
   It runs only with OMPT_LINT_WATCH_ACTIVITY set. What it cannot watch counts as activity. */

enum { MAX_RANGES = 1024, MOST_WATCHED_BYTES = 32 << 20 };
static range_t watched_ranges[MAX_RANGES];
static int watched_count, is_watching_activity, memory_file;
static size_t watched_bytes;
static uint64_t chunk[1 << 13];

static void note_activity(void) {
  if (is_watching_activity) is_watching_activity = 0, say("active");
}

/* Adds what lies outside our own memory, from the range `first` of that on. */
static void watch_range(uintptr_t start, uintptr_t end, int first) {
  if (start >= end) return;
  for (const range_t *own = own_ranges + first; own < own_ranges + own_range_count; own++)
    if (own->start < end && start < own->end) {
      watch_range(start, own->start, own - own_ranges + 1);
      watch_range(own->end, end, own - own_ranges + 1);
      return;
    }
  if (watched_count == MAX_RANGES || (watched_bytes += end - start) > MOST_WATCHED_BYTES) note_activity();
  else watched_ranges[watched_count++] = (range_t){start, end};
}

/* Memory that is mapped later is out of a callback's reach until it changes some of this. */
static void start_watching_activity(void) {
  extern char __ehdr_start __attribute__((visibility("hidden"))), _end __attribute__((visibility("hidden")));
  char line[4352], access[5];
  unsigned long start, end;
  if (!(is_watching_activity = getenv("OMPT_LINT_WATCH_ACTIVITY") != NULL)) return;
  FILE *maps = fopen("/proc/self/maps", "re");
  if (!maps || (memory_file = open("/proc/self/mem", O_RDONLY | O_CLOEXEC)) < 0) return note_activity();
  own_memory(&__ehdr_start, &_end - &__ehdr_start);
  own_memory(report, REPORT_BYTES);
  own_memory((void *)pthread_self(), 4096); /* The kernel notes the thread's processor there. */
  while (fgets(line, sizeof line, maps))
    if (sscanf(line, "%lx-%lx %4s", &start, &end, access) == 3 && access[1] == 'w' && !strstr(line, "[stack]")) watch_range(start, end, 0);
  fclose(maps);
}

static void add_bytes(uint64_t *digest, uintptr_t start, uintptr_t end) {
  for (; start < end; start += sizeof chunk) {
    size_t bytes = end - start < sizeof chunk ? end - start : sizeof chunk;
    chunk[(bytes - 1) / 8] = 0;
    if (pread(memory_file, chunk, bytes, start) != (ssize_t)bytes) return note_activity();
    for (size_t index = 0; index < (bytes + 7) / 8; index++) *digest = (*digest << 5 | *digest >> 59) * 33 + chunk[index];
  }
}

static int add_thread_locals(struct dl_phdr_info *module, size_t size, void *digest) {
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++)
    if (part->p_type == PT_TLS && module->dlpi_tls_data)
      add_bytes(digest, (uintptr_t)module->dlpi_tls_data, (uintptr_t)module->dlpi_tls_data + part->p_memsz);
  return 0;
}

static uint64_t count_of_writes(void) {
  char text[512] = "";
  int file = open("/proc/thread-self/io", O_RDONLY);
  const char *count = file >= 0 && read(file, text, sizeof text - 1) > 0 ? strstr(text, "syscw:") : NULL;
  if (file >= 0) close(file);
  if (!count) return note_activity(), 0;
  return strtoull(count + strlen("syscw:"), NULL, 10);
}

/* Two digests cost as much as hundreds of callbacks, so a frequent one is watched now and then. */
static int is_watched(int event) {
  enum { ALWAYS_WATCHED = 8, PERIOD = 13 };
  static int calls[BEFORE_STEPS + 1];
  return is_watching_activity && (++calls[event] <= ALWAYS_WATCHED || (calls[event] + seed / 4) % PERIOD == 0);
}

static uint64_t digest_of_effects(void) {
  uint64_t digest = count_of_writes();
  for (int index = 0; index < watched_count; index++) add_bytes(&digest, watched_ranges[index].start, watched_ranges[index].end);
  dl_iterate_phdr(add_thread_locals, &digest);
  for (int id = 1; id <= object_count; id++) digest = digest * 33 + (objects[id].storage ? objects[id].storage->data.value : 0);
  return digest;
}

static void compare_effects(uint64_t before) {
  static int callbacks;
  if (digest_of_effects() != before) note_activity();
  if (is_watching_activity && !callbacks++) say("watched");
}

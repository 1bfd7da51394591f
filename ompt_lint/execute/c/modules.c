/* Notes where the program and its libraries are loaded, so that an address can be given a name. */

typedef struct { uintptr_t start, size; } range_t;
enum { MAX_RANGES = 4096 };
static range_t ranges[MAX_RANGES];
static uint64_t range_count, last_range, loads_seen;

static int is_noted(uintptr_t address) {
  for (uint64_t index = 0, count = LOAD(range_count); index < count && index < MAX_RANGES; index++)
    if (address - ranges[index].start < LOAD(ranges[index].size))
      return __atomic_store_n(&last_range, index, __ATOMIC_RELAXED), 1;
  return 0;
}

/* A runtime has every prefix, or is known by its name. Our own libraries have no OpenMP code. */
static const char *families_of(const struct dl_phdr_info *module) {
  uintptr_t names = 0, size = 0;
  for (const ElfW(Phdr) *segment = module->dlpi_phdr; segment < module->dlpi_phdr + module->dlpi_phnum; segment++)
    for (const ElfW(Dyn) *entry = (void *)(module->dlpi_addr + segment->p_vaddr); segment->p_type == PT_DYNAMIC && entry->d_tag; entry++) {
      if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr + (entry->d_un.d_ptr < module->dlpi_addr ? module->dlpi_addr : 0);
      if (entry->d_tag == DT_STRSZ) size = entry->d_un.d_val;
    }
  const char *families = "";
  const char *name = module->dlpi_name;
  if (!names || strstr(name, "/libomp") || strstr(name, "/libgomp") || strstr(name, "stand-ins.so")) return families;
  for (int index = 0; callers[index].prefix; index++)
    if (memmem((const char *)names, size, callers[index].prefix, strlen(callers[index].prefix))) {
      if (*families) return "";
      families = callers[index].families;
    }
  return families;
}

static int note_segments(struct dl_phdr_info *module, size_t size, void *is_first) {
  char path[PATH_MAX];
  struct stat file;
  (void)size;
  if (*(int *)is_first && __atomic_exchange_n(&loads_seen, module->dlpi_adds, __ATOMIC_RELAXED) == module->dlpi_adds)
    return 1;
  *(int *)is_first = 0;
  for (const ElfW(Phdr) *segment = module->dlpi_phdr; segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
    uintptr_t start = module->dlpi_addr + segment->p_vaddr;
    if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X) || is_noted(start)) continue;
    const char *name = *module->dlpi_name ? module->dlpi_name : "/proc/self/exe";
    if (realpath(name, path)) name = path;
    int64_t modified = stat(name, &file) ? 0 : file.st_mtim.tv_sec * (int64_t)1000000000 + file.st_mtim.tv_nsec;
    note_module(name, module->dlpi_addr, start, start + segment->p_memsz, modified, families_of(module));
    uint64_t index = next(&range_count) - 1;
    if (index >= MAX_RANGES) continue;
    ranges[index].start = start;
    __atomic_store_n(&ranges[index].size, segment->p_memsz, __ATOMIC_RELEASE);
  }
  return 0;
}

/* Takes the loader's lock, so it is not for signal handlers. */
static void note_new_modules(void) {
  int is_first = 1, saved_errno = errno;
  dl_iterate_phdr(note_segments, &is_first);
  errno = saved_errno;
}

static inline void note_module_of(const void *code) {
  const range_t *likely = &ranges[LOAD(last_range)];
  if (code && (uintptr_t)code - likely->start >= likely->size && !is_noted((uintptr_t)code))
    note_new_modules();
}

static void forget_modules(void) {
  memset(ranges, 0, (range_count < MAX_RANGES ? range_count : MAX_RANGES) * sizeof *ranges);
  range_count = last_range = loads_seen = 0;
}

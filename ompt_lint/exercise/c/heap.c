/* Measures the heap, and finds where the memory that stays was allocated. */

enum { SITE_FRAMES = 24, MAX_SITES = 1024, BUCKETS = 1 << 16, MAX_BLOCKS = 1 << 21 };
typedef struct { void *frames[SITE_FRAMES]; size_t live_bytes; int depth; } site_t;
typedef struct block { const volatile void *address; size_t bytes; site_t *site; struct block *next; } block_t;
static struct { site_t sites[MAX_SITES]; block_t *buckets[BUCKETS], blocks[MAX_BLOCKS]; int site_count, block_count, lock; } *ledger;

static void lock_ledger(void) { while (__atomic_exchange_n(&ledger->lock, 1, __ATOMIC_ACQUIRE)) {} }
static void unlock_ledger(void) { __atomic_store_n(&ledger->lock, 0, __ATOMIC_RELEASE); }
static block_t **bucket_of(const volatile void *address) { return &ledger->buckets[((uintptr_t)address >> 4) % BUCKETS]; }

static site_t *site_like(const site_t *wanted) {
  for (site_t *site = ledger->sites; site < ledger->sites + ledger->site_count; site++)
    if (!memcmp(site->frames, wanted->frames, sizeof site->frames)) return site;
  if (ledger->site_count == MAX_SITES) return NULL;
  return memcpy(&ledger->sites[ledger->site_count++], wanted, sizeof *wanted);
}

/* What the first rounds allocate may be there to stay. */
static void on_allocation(const volatile void *address, size_t bytes) {
  refuse_heap_in_handler("malloc");
  if (!ledger || !address || round_number < rounds / 3 || !me->doing || is_unwinding) return;
  site_t here = {0}, *site;
  here.depth = unwind(here.frames, SITE_FRAMES);
  lock_ledger();
  if (ledger->block_count < MAX_BLOCKS && (site = site_like(&here))) {
    block_t *block = &ledger->blocks[ledger->block_count++], **bucket = bucket_of(address);
    *block = (block_t){address, bytes, site, *bucket};
    *bucket = block, site->live_bytes += bytes;
  }
  unlock_ledger();
}

static void on_release(const volatile void *address) {
  if (address) refuse_heap_in_handler("free");
  if (!ledger || !address) return;
  lock_ledger();
  block_t **link = bucket_of(address);
  while (*link && (*link)->address != address) link = &(*link)->next;
  if (*link) (*link)->site->live_bytes -= (*link)->bytes, *link = (*link)->next;
  unlock_ledger();
}

static void *allocated(void *address, size_t bytes) { return on_allocation(address, bytes), address; }

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), __libc_free(void *);
EXPORTED void *malloc(size_t bytes) { return allocated(__libc_malloc(bytes), bytes); }
EXPORTED void *calloc(size_t count, size_t size) { return allocated(__libc_calloc(count, size), count * size); }
EXPORTED void *realloc(void *address, size_t bytes) { return on_release(address), allocated(__libc_realloc(address, bytes), bytes); }
EXPORTED void free(void *address) { on_release(address), __libc_free(address); }
EXPORTED void *aligned_alloc(size_t alignment, size_t bytes) { return allocated(NEXT(aligned_alloc)(alignment, bytes), bytes); }
EXPORTED int posix_memalign(void **address, size_t alignment, size_t bytes) {
  int failure = NEXT(posix_memalign)(address, alignment, bytes);
  if (!failure) on_allocation(*address, bytes);
  return failure;
}

/* A sanitizer has an allocator of its own. */
static void watch_heap(void) {
  extern int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t), void (*)(const volatile void *)) __attribute__((weak));
  if (__sanitizer_install_malloc_and_free_hooks) __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
  if (rounds && lists_events) ledger = zeroed_memory(sizeof *ledger);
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

static void say_largest_site(void) {
  if (!ledger) return;
  site_t *largest = ledger->sites;
  for (site_t *site = ledger->sites; site < ledger->sites + ledger->site_count; site++)
    if (site->live_bytes > largest->live_bytes) largest = site;
  if (largest->live_bytes) say("allocation"), say_frames(largest->frames, largest->depth, NULL);
}

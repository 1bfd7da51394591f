/* Says how unusual an event is. Applications repeat a few constructs millions of times. */

enum { COMMON, DUE_AGAIN, RARE };
enum { FIRST_OF_A_CONSTRUCT = 8, FIRST_IN_A_CONTEXT = 2, COUNTERS = 1 << 16, PROBES = 4 };
typedef struct { uint64_t key, count; } counter_t;

static int counts_events;
static counter_t counters[COUNTERS + PROBES];
static __thread uint64_t previous_construct __attribute__((tls_model("initial-exec")));

static inline uint64_t mixed(uint64_t first, uint64_t second) {
  uint64_t product = (first ^ first >> 29 ^ second) * 0x9E3779B97F4A7C15u;
  return product ^ product >> 32;
}

/* Threads may race, and a full table forgets. Either only makes an event seem rarer than it is. */
static inline uint64_t *count_of(uint64_t key) {
  counter_t *counter = &counters[key % COUNTERS], *last = counter + PROBES - 1;
  while (counter < last && counter->key && counter->key != key) counter++;
  if (counter->key != key) *counter = (counter_t){key, 0};
  return &counter->count;
}

/* A construct is a place in the program, and the runtime's site that reports it. Its context is the
   thread, the depth of its stack, and the construct that it met before. */
static inline int rarity_of(const void *site, const void *code, uint64_t kind, const void *frame) {
  uint64_t construct = mixed(mixed((uintptr_t)site, (uintptr_t)code), kind);
  uint64_t *ever = count_of(construct);
  uint64_t here = ++*count_of(mixed(mixed(construct, previous_construct), (uintptr_t)frame));
  previous_construct = construct;
  if (*ever < FIRST_OF_A_CONSTRUCT) return ++*ever, RARE;
  /* The 8th time, the 64th, the 512th, and so on. */
  int is_due = !(here & (here - 1)) && __builtin_ctzll(here) % 3 == 0;
  return here <= FIRST_IN_A_CONTEXT || is_due ? DUE_AGAIN : COMMON;
}

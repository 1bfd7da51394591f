/* The runtime's objects. Each has a page of its own that faults once the object has ended, or
   else, under `reused-addresses`, takes the place of the last one of its kind. */

typedef enum { THREAD, REGION, TASK, DEVICE_REGION, OPERATION, TEMPORARY, KINDS } kind_t;
static const char *const kind_names[] = {"thread", "region", "task", "device region", "operation", "argument"};

typedef struct storage { ompt_data_t data; ompt_frame_t frame; struct storage *next_free; } storage_t;

/* `below` is the task under this one on the thread's stack; `outer` met the task's region. */
typedef struct object {
  storage_t *storage;
  ompt_data_t last_value;
  kind_t kind;
  int flags, team_size, thread_num, depth;
  struct object *region, *below, *outer;
  char *stack;
} object_t;

enum { MAX_PAGES = 1 << 17 };
static object_t *objects;
static int object_count;
static char *pages;
static size_t page_bytes, pages_used;
static unsigned char page_kinds[MAX_PAGES];
static storage_t *free_storage[KINDS];

/* The memory whose changes are not the tool's doing. */
typedef struct { uintptr_t start, end; } range_t;
static range_t own_ranges[16];
static int own_range_count;

static void *own_memory(void *start, size_t bytes) {
  own_ranges[own_range_count++] = (range_t){(uintptr_t)start, (uintptr_t)start + bytes};
  return start;
}

static void *zeroed_memory(size_t bytes) {
  return own_memory(mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0), bytes);
}

static storage_t *allocate(kind_t kind) {
  storage_t *storage = free_storage[kind];
  if (storage) {
    learn_what_others_did();
    free_storage[kind] = storage->next_free;
    return *storage = (storage_t){0}, storage;
  }
  if (!pages) pages = zeroed_memory(MAX_PAGES * (page_bytes = (size_t)sysconf(_SC_PAGESIZE)));
  if (pages == MAP_FAILED || pages_used == MAX_PAGES) say("unable it has too many objects"), _exit(FAILED);
  page_kinds[pages_used] = kind;
  return (storage_t *)(pages + page_bytes * pages_used++);
}

static void release(storage_t *storage, kind_t kind) {
  if (TAKES(reused_addresses) || rounds) storage->next_free = free_storage[kind], free_storage[kind] = storage;
  else mprotect(storage, page_bytes, PROT_NONE);
}

static void explain_address(const char *address) {
  if ((uintptr_t)address < 4096) say("address null");
  else if (address >= pages && address < pages + page_bytes * pages_used)
    say("address %s", kind_names[page_kinds[(size_t)(address - pages) / page_bytes]]);
}

static object_t *object(uint64_t id) { return id ? &objects[id] : NULL; }

static object_t *create(uint64_t id, kind_t kind) {
  return objects[id] = (object_t){.storage = allocate(kind), .kind = kind}, &objects[id];
}

static void destroy(object_t *ended) {
  ended->last_value = ended->storage->data;
  release(ended->storage, ended->kind);
  ended->storage = NULL;
}

/* A worker that is still in the closing barrier of an ended region gets a copy (6.0 §36.14). */
static ompt_data_t *data_of(object_t *owner) {
  return !owner ? NULL : owner->storage ? &owner->storage->data : &owner->last_value;
}

static ompt_data_t *data(uint64_t id) { return data_of(object(id)); }

static void mark_entry_to_runtime(object_t *task, int has_entered) {
  if (task && task->storage) task->storage->frame.enter_frame.ptr = has_entered ? task->stack - 32 * task->depth - 24 : NULL;
}

/* A copy that lasts until the callback returns. It must fit a page. */
static void *temporary(const void *items, size_t bytes) {
  return memcpy(me->temporaries[me->temporary_count++] = allocate(TEMPORARY), items, bytes);
}

static void release_temporaries(int down_to) {
  while (me->temporary_count > down_to) release(me->temporaries[--me->temporary_count], TEMPORARY);
}

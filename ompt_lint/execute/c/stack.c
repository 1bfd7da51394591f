/* Walks the stack, so that an address from the runtime can be held against real frames. */
#include <unwind.h>

enum { MAX_FRAMES = 192, STACK_REACH = 1 << 20, MAX_SEGMENTS = 16, MAX_INVOKING_SITES = 32 };
enum { HOST_RUNTIME = 1, OFFLOADING };
typedef struct { uintptr_t start, end; int library; } segment_t;
/* Frame i is the memory from sp[i] to sp[i + 1], and will go on at pc[i]. The tool's are left out. */
typedef struct { int count, outermost_seen; uintptr_t sp[MAX_FRAMES], pc[MAX_FRAMES]; } frames_t;

static segment_t runtime_segments[MAX_SEGMENTS];
static int runtime_segment_count;

/* The library with `lookup` is the runtime, and so is the one that offloads for it. */
static int add_runtime_segments(struct dl_phdr_info *module, size_t size, void *lookup) {
  for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++) {
    segment_t code = {module->dlpi_addr + part->p_vaddr, module->dlpi_addr + part->p_vaddr + part->p_memsz,
                      lookup ? HOST_RUNTIME : OFFLOADING};
    int wanted = lookup ? (uintptr_t)lookup - code.start < part->p_memsz : !!strstr(module->dlpi_name, "libomptarget");
    if (part->p_type == PT_LOAD && part->p_flags & PF_X && wanted && runtime_segment_count < MAX_SEGMENTS) {
      runtime_segments[runtime_segment_count] = code;
      __atomic_add_fetch(&runtime_segment_count, 1, __ATOMIC_RELEASE);
    }
  }
  return 0;
}

/* Which of the two it is, or 0. */
static int is_runtime(uintptr_t pc) {
  for (int index = LOAD(runtime_segment_count); index--;)
    if (runtime_segments[index].start <= pc && pc < runtime_segments[index].end) return runtime_segments[index].library;
  return 0;
}

typedef struct { frames_t *frames; uintptr_t entry; } walk_t;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *state) {
  walk_t *walk = state;
  frames_t *frames = walk->frames;
  if (_Unwind_GetCFA(context) <= walk->entry) return _URC_NO_REASON;
  frames->sp[frames->count] = _Unwind_GetCFA(context);
  frames->pc[frames->count] = _Unwind_GetIP(context);
  return ++frames->count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* The places from which the runtime has been seen to call the program's code. */
static uintptr_t invoking_sites[MAX_INVOKING_SITES];

static int is_invoking_site(uintptr_t pc, int add) {
  for (uintptr_t *site = invoking_sites; site < invoking_sites + MAX_INVOKING_SITES; site++) {
    uintptr_t known = LOAD(*site);
    if (!known && (!add || SWAP(*site, known, pc))) return add;
    if (known == pc) return 1;
  }
  return 0;
}

/* `entry` is the frame address of the tool's function that the runtime or the program called. */
static void walk_stack(frames_t *frames, const void *entry) {
  walk_t walk = {frames, (uintptr_t)entry};
  frames->count = 0;
  _Unwind_Backtrace(add_frame, &walk);
  for (int index = 1; index < frames->count; index++)
    if (is_runtime(frames->pc[index]) == HOST_RUNTIME && !is_runtime(frames->pc[index - 1])) is_invoking_site(frames->pc[index], 1);
}

static const char *frame_flag_words(int flags) {
  static const char *const words[][2] = {{"runtime", "application"}, {"runtime|cfa", "application|cfa"},
                                         {"runtime|framepointer", "application|framepointer"},
                                         {"runtime|stackaddress", "application|stackaddress"}};
  return flags & ~(ompt_frame_application | ompt_frame_stackaddress) ? "other bits" : words[flags / ompt_frame_cfa][flags & 1];
}

/* Where an exit or enter frame points. They must come in the order of the stack.
   `side` is the neighbour that should be the program's: -1 the callee, +1 the caller. */
static const char *place_of_frame(frames_t *frames, uintptr_t address, int flags, int side) {
  if (!address) return PLACE_UNSET;
  if (!frames->count) return PLACE_SET;
  address -= (flags & ~ompt_frame_application) == ompt_frame_cfa;
  if (address < frames->sp[0]) return frames->sp[0] - address < STACK_REACH ? PLACE_RETURNED : PLACE_SET;
  int index = 0;
  while (index + 1 < frames->count && address >= frames->sp[index + 1]) index++;
  if (index + 1 == frames->count) return PLACE_SET;
  if (index < frames->outermost_seen) return PLACE_OUT_OF_ORDER;
  frames->outermost_seen = index;
  if (!is_runtime(frames->pc[index])) return PLACE_PROGRAM_FRAME;
  /* A kernel that ends in a tail call leaves no frame between the two libraries. */
  int neighbour = index + side, at_boundary = neighbour < 0 || is_runtime(frames->pc[neighbour]) != is_runtime(frames->pc[index]);
  return at_boundary ? PLACE_RUNTIME_FRAME : PLACE_INNER_FRAME;
}

static int is_on_stack(const frames_t *frames, const void *return_address) {
  for (int index = 0; index < frames->count; index++)
    if (frames->pc[index] == (uintptr_t)return_address) return 1;
  return 0;
}

/* `exit_frame` bounds the frames of the current task. */
static const char *place_of_return_address(const frames_t *frames, const void *address, uintptr_t exit_frame) {
  int caller = 0;
  if (!address) return PLACE_NO_ADDRESS;
  while (caller < frames->count && is_runtime(frames->pc[caller])) caller++;
  if (caller < frames->count && frames->pc[caller] == (uintptr_t)address) return PLACE_THE_CALL;
  if (!is_runtime((uintptr_t)address)) return PLACE_IN_PROGRAM;
  /* After a tail call the task or the kernel has no frame left, and the routine does return into the runtime. */
  for (int index = 0; !exit_frame && index < caller; index++)
    if (frames->pc[index] == (uintptr_t)address && is_invoking_site((uintptr_t)address, 0)) return PLACE_TAIL_CALL;
  int has_frames = !exit_frame || (caller < frames->count && frames->sp[caller] <= exit_frame);
  has_frames &= !(frames->count && is_runtime(frames->pc[0]) == HOST_RUNTIME && is_runtime((uintptr_t)address) == OFFLOADING);
  if (has_frames || !is_on_stack(frames, address)) return PLACE_IN_RUNTIME;
  is_invoking_site((uintptr_t)address, 1);
  return PLACE_TAIL_CALL;
}

/* Who called the code that is running, given where the program stood before the construct. */
static const char *caller_since(const frames_t *frames, uintptr_t earlier_sp) {
  for (int index = 0; index < frames->count && frames->sp[index] < earlier_sp; index++)
    if (is_runtime(frames->pc[index])) return "runtime";
  return "program";
}

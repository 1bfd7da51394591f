/* What a generated program calls to say where it is. */
#include "checks.c"
#include "ask.c"

static uint64_t last_token;
/* The thread's last mark: its token, and the program's stack pointer there. */
static __thread struct { long token; uintptr_t sp; } latest;

/* What the runtime reads from its stack without having set it is then the same in every run. */
__attribute__((noinline)) static void paint_stack(void) {
  char below[4096];
  memset(below, 0x5a, sizeof below);
  __asm__ volatile("" : : "r"(below) : "memory");
}

/* Inlined, so that the frame is that of the function which the program called. */
__attribute__((always_inline)) static inline long mark(const char *phase, long step, long parent, long value, long size) {
#ifdef HAS_PACE
  linger();
#endif
  int begins = !strcmp(phase, "begin"), opens = begins || !strcmp(phase, "enter");
  long token = opens ? (long)next(&last_token) : parent;
  data_t *task = NULL, *region = NULL;
  unsigned absent = opens ? 0 : NO_mark_step | NO_mark_parent | NO_mark_value | NO_mark_size;
  if (!begins || !get_task_info || tool_is_finalized || get_task_info(0, NULL, &task, NULL, &region, NULL) != AVAILABLE)
    absent |= NO_mark_task_data | NO_mark_parallel_data, task = region = NULL;
  if (inquiring) start_asking();
  record_mark_without(absent, phase, step, token, parent, value, size, task, region);
  if (!inquiring) return token;
  inquire("program", __builtin_frame_address(0), NULL, NULL, begins && latest.token == parent ? latest.sp : 0);
  latest.token = token;
  latest.sp = (uintptr_t)__builtin_frame_address(0);
  stop_asking(1);
  paint_stack();
  return token;
}

long ompt_lint_enter(long step, long body, long value) {
  entered_step = step;
  return mark("enter", step, body, value, 0);
}
long ompt_lint_begin(long step, long entry, long value, long size) { return mark("begin", step, entry, value, size); }
void ompt_lint_leave(long entry) { mark("leave", 0, entry, 0, 0); }
void ompt_lint_end(long body) { mark("end", 0, body, 0, 0); }
void ompt_lint_tool_call(const char *tool, const char *call) { record_tool_call(tool, call); }

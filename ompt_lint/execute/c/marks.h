long ompt_lint_mark(const char *phase, long step, long parent, long value, long size);
void ompt_lint_result(long step, const char *what, long expected, long found);
static void leave_step(long *token) { ompt_lint_mark("leave", 0, *token, 0, 0); }
static void end_body(long *token) { ompt_lint_mark("end", 0, *token, 0, 0); }
#define ENTER(n, body, value) long s##n = ompt_lint_mark("enter", n, body, (long)(value), 0)
#define BEGIN(n, value, size) long b##n = ompt_lint_mark("begin", n, s##n, value, size)
#define LEAVE(n) ompt_lint_mark("leave", 0, s##n, 0, 0)
#define END(n) ompt_lint_mark("end", 0, b##n, 0, 0)
/* Cancellation jumps out of blocks, but runs their cleanups. */
#define LEAVE_AT_EXIT(n) long leaves##n __attribute__((cleanup(leave_step))) = s##n
#define END_AT_EXIT(n) long ends##n __attribute__((cleanup(end_body))) = b##n

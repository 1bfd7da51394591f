#include <omp.h>
#include <stdlib.h>
#ifdef __cplusplus
#define EXPORTED extern "C"
#else
#define EXPORTED
#endif
/* Marks tell the tool which step of the scenario the program is in. */
EXPORTED long ompt_lint_enter(long step, long body, long value);
EXPORTED long ompt_lint_begin(long step, long entry, long value, long size);
EXPORTED void ompt_lint_leave(long entry);
EXPORTED void ompt_lint_end(long body);
/* Cancellation jumps out of blocks, but runs their cleanups. */
static void at_leave(long *entry) { ompt_lint_leave(*entry); }
static void at_end(long *body) { ompt_lint_end(*body); }
#define AT_EXIT(what, token) long what##token __attribute__((cleanup(at_##what))) = token
/* The program checks its own result, and has the tool ask and sample. */
EXPORTED void ompt_lint_expect(long step, const char *what, long expected, long found);
EXPORTED void ompt_lint_due(long step, long amount);
EXPORTED void ompt_lint_done(long step, long amount);
EXPORTED void ompt_lint_expect_done(long step, const char *what);
EXPORTED void ompt_lint_occupy(long step, long mutex, long change);
EXPORTED void ompt_lint_meet(long step, long size);
EXPORTED void ompt_lint_answer(const char *entry, const char *what, long expected, long found);
EXPORTED void ompt_lint_ask(const char *topic, long value);
EXPORTED void ompt_lint_sample(void), ompt_lint_sample_by_signal(void), ompt_lint_probe(void), ompt_lint_paint(void);
EXPORTED void ompt_lint_finalize_tool(void);
EXPORTED void ompt_lint_in_thread(void (*function)(long), long entry);
EXPORTED void GOMP_atomic_start(void);
EXPORTED void GOMP_atomic_end(void);

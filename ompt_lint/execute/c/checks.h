static long due[512], ran[512];
static int occupied[3];
#define ADD(total, amount) __atomic_fetch_add(&(total), amount, __ATOMIC_SEQ_CST)
#define READ(value) __atomic_load_n(&(value), __ATOMIC_SEQ_CST)
static void expect(long step, const char *what, long expected, long found) {
  if (found != expected) ompt_lint_result(step, what, expected, found);
}

/* The program that a tool finds itself in. It is built with the tool's sanitizer, which the library
   that does the work must not be. That library precedes libc, and so can replace its functions. */

int ompt_lint_run(char **arguments, void (*simulated_program)(void));

static volatile int work;

/* Return addresses point into this function. */
__attribute__((noinline)) void simulated_program(void) {
#define FOUR(statement) statement statement statement statement
  FOUR(FOUR(FOUR(work++;)))
}

int main(int count, char **arguments) { return ompt_lint_run(arguments + 1, simulated_program); }

/* The program that a tool finds itself in: launcher LIBRARY ARGUMENT...
   It is built with the tool's sanitizer, which the library that does the work must not be. */
#include <dlfcn.h>
#include <stdio.h>

static volatile int work;

/* Return addresses point into this function. */
__attribute__((noinline)) void simulated_program(void) {
#define FOUR(statement) statement statement statement statement
  FOUR(FOUR(FOUR(work++;)))
}

int main(int count, char **arguments) {
  void *library = count > 1 ? dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL) : NULL;
  int (*run)(char **, void (*)(void)) = library ? (int (*)(char **, void (*)(void)))dlsym(library, "ompt_lint_run") : NULL;
  if (!run) return fprintf(stderr, "%s\n", dlerror()), 125;
  return run(arguments + 2, simulated_program);
}

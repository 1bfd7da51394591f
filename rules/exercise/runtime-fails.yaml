version: 1
id: exercise/runtime-fails
severity: note
summary: A program fails on a real runtime, outside the tool's code
check: exercise/plays
message: "the program {what} on {runtime} in the scenario {scenario}, outside the tool"
why: >-
  Released runtimes have defects of their own, some only with a tool attached. `conform` tells
  whether this is one.
reference: OpenMP 6.0 §1.5
fails:
  - code: |
      // on a real runtime
      #include <dlfcn.h>
      static void on_flush(void) {}
      /* Stands for a runtime that aborts as it shuts down. */
      static void start(void) { ON(flush, on_flush); if (dlsym(NULL, "kmp_get_blocktime")) atexit(abort); }
    says: outside the tool
passes:
  - code: |
      // on a real runtime
      static void on_flush(void) {}
      static void start(void) { ON(flush, on_flush); }

version: 1
id: exercise/unsafe-in-handler
severity: warning
summary: The handler of a profiling signal does what is not async-signal-safe
check: exercise/plays
message: "the tool {what} {where}, which is not async-signal-safe"
why: >-
  The signal may interrupt the program inside malloc or printf, or before it reads errno. The program
  then deadlocks or goes wrong, once in many samples. Only some entry points are async-signal-safe.
reference: OpenMP 6.0 §36; POSIX, Signal Actions
fails:
  - code: |
      #include <signal.h>
      #include <sys/time.h>
      static long *volatile last;
      static void on_sample(int number) { last = malloc(sizeof *last); }
      static void start(void) { signal(SIGPROF, on_sample), setitimer(ITIMER_PROF, &(struct itimerval){{0, 999}, {0, 999}}, 0); }
    line: 4
    says: calls malloc in its signal handler
passes:
  - code: |
      #include <signal.h>
      #include <sys/time.h>
      static _Thread_local long samples;
      static void on_sample(int number) { samples++; }
      static void start(void) { signal(SIGPROF, on_sample), setitimer(ITIMER_PROF, &(struct itimerval){{0, 999}, {0, 999}}, 0); }

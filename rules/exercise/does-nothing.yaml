version: 1
id: exercise/does-nothing
severity: warning
summary: No callback did anything, so the tool was hardly tested
check: exercise/plays
message: "the tool's callbacks did nothing in {plays} plays, so they were hardly tested; switch it on by its variables, or with --preload and --setup"
why: >-
  No callback changed memory, wrote to a file or asked the runtime. Many tools wait for MPI_Init or
  for a setting before they measure, and the code that measures has then not run.
reference: OpenMP 6.0 §32.2.4
fails:
  - code: |
      static int is_on, threads;
      void start_measuring(void) { is_on = 1; }
      static void on_thread(void) { if (is_on) threads++; }
      static void start(void) { ON(thread_begin, on_thread); }
    says: did nothing
passes:
  - code: |
      static int is_on, threads;
      void start_measuring(void) { is_on = 1; }
      static void on_thread(void) { if (is_on) threads++; }
      static void start(void) { ON(thread_begin, on_thread), start_measuring(); }

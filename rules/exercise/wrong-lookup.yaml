version: 1
id: exercise/wrong-lookup
severity: warning
summary: A lookup function is asked for a name that it cannot know
check: exercise/plays
message: "the tool {what}{details}"
why: >-
  The answer is NULL. That is harmless if the tool checks it, but the tool never gets what it
  wanted.
reference: OpenMP 6.0 §36.1
fails:
  - code: |
      static void on_flush(void) {}
      static void start(void) { lookup("ompt_get_sate"), ON(flush, on_flush); }
    line: 2
    says: "did you mean 'ompt_get_state'"
passes:
  - code: |
      static void on_flush(void) {}
      static void start(void) { lookup("ompt_get_state"), lookup("ompx_own"), ON(flush, on_flush); }

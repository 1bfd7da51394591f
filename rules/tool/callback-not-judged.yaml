version: 1
id: tool/callback-not-judged
severity: note
summary: A registration could not be followed to a function with known types
check: tool/callbacks-are-visible
message: "the registration for {what} was not judged: {cause}"
why: Without this note, its signature and body would look as if they had been checked.
reference: OpenMP 5.0 §4.5.2
fails:
  - code: |
      #include "events.h"
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
    says: no function on_flush
  - code: |
      void on_end(profiler_state data) {}
      int setup(void) { return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)on_end); }
    says: the type 'profiler_state' is not known
  - code: |
      void setup(void) { for (int i = 0; i < 2; i++) report(ompt_set_callback(events[i], hooks[i])); }
    says: an event that is not a constant
passes:
  - files:
      include/events.h: "void on_flush(ompt_data_t *, const void *);\n"
      events.c: "void on_flush(ompt_data_t *thread_data, const void *codeptr_ra) {}\n"
    code: |
      #include "events.h"
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }

version: 1
id: tool/callback-not-judged
severity: note
summary: A registered function is declared in no header that could be found
check: tool/callbacks-are-visible
message: "{function} is registered for {event}, but its declaration was not found; give -I or -p"
why: Without this note, its signature would look as if it had been checked.
reference: OpenMP 5.0 §4.5.2
fails:
  - code: |
      #include "events.h"
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
passes:
  - files: {include/events.h: "void on_flush(ompt_data_t *, const void *);\n"}
    code: |
      #include "events.h"
      int setup(void) { return ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }

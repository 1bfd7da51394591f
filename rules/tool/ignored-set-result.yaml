version: 1
id: tool/ignored-set-result
severity: note
summary: The result of ompt_set_callback is dropped
check: tool/set-callback-result
message: "the result of registering {event} is ignored"
why: >-
  The runtime may answer that it never, or only sometimes, sends the event. A tool that does not
  look takes the silence for a fact about the program. It is a note because the runtimes in use
  support the common events.
reference: OpenMP 5.0 §4.6.1.3
fails:
  - code: |
      void setup(void) { ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
  - code: |
      void setup(void) { ompt_set_callback((ompt_callbacks_t)ompt_callback_flush, (ompt_callback_t)on_flush); }
    says: registering ompt_callback_flush is
passes:
  - code: |
      void setup(void) { (void)ompt_set_callback(ompt_callback_flush, (ompt_callback_t)on_flush); }
      void stop(void) { ompt_set_callback(ompt_callback_flush, NULL); }

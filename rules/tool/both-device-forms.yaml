version: 1
id: tool/both-device-forms
severity: error
summary: Both forms of a device callback are registered
check: tool/one-form-of-each-event
message: "{event} and {other} are both registered"
why: The specification allows only one at a time; a runtime calls one of them, or refuses the second.
reference: OpenMP 5.1 §4.5.2.26
fails:
  - code: |
      void setup(void) {
        report(ompt_set_callback(ompt_callback_target_emi, (ompt_callback_t)on_target_emi));
        report(ompt_set_callback(ompt_callback_target, (ompt_callback_t)on_target));
      }
    line: 3
passes:
  - code: |
      void set_if(int on, ompt_callbacks_t e, ompt_callback_t f) { if (on) ompt_set_callback(e, f); }
      void setup(int emi) {
        set_if(emi, ompt_callback_target_emi, (ompt_callback_t)on_target_emi);
        set_if(!emi, ompt_callback_target, (ompt_callback_t)on_target);
      }
  - code: |
      void setup(void) {
        if (ompt_set_callback(ompt_callback_target_emi, (ompt_callback_t)on_target_emi) != ompt_set_always)
          report(ompt_set_callback(ompt_callback_target, (ompt_callback_t)on_target));
      }
  - code: |
      void setup(void) {
        ompt_set_callback(ompt_callback_target, (ompt_callback_t)on_target);
        ompt_set_callback(ompt_callback_target, NULL);
        ompt_set_callback(ompt_callback_target_emi, (ompt_callback_t)on_target_emi);
      }

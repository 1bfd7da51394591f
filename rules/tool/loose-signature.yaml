version: 1
id: tool/loose-signature
severity: note
summary: A callback's types differ from its event's without changing how values are passed
check: tool/callback-signatures
with: {breaking: false}
message: "in {function}, {part} is {found}; {event} declares {expected}"
why: >-
  It works on common targets, but the call is undefined in C and C++, and control-flow integrity
  checks stop it.
reference: ISO C 2011 §6.3.2.3
fails:
  - code: |
      static void on_acquired(int kind, ompt_wait_id_t id, const void *codeptr_ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_mutex_acquired, (ompt_callback_t)on_acquired);
      }
passes:
  - code: |
      static void on_acquired(const ompt_mutex_t kind, uint64_t id, const void *codeptr_ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_mutex_acquired, (ompt_callback_t)on_acquired);
      }

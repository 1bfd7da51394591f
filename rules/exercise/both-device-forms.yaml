version: 1
id: exercise/both-device-forms
severity: error
summary: Both forms of a device callback are registered
check: exercise/plays
message: "the tool registers both {what}{details}"
why: >-
  Only one of the two may be registered. A runtime may call either, both or none.
reference: OpenMP 6.0 §35.8
fails:
  - code: |
      static void on_target(void) {}
      static void start(void) { ON(target_emi, on_target), ON(target, on_target); }
    line: 2
    says: "target_emi and target"
passes:
  - code: |
      static void on_target(void) {}
      static void start(void) { if (ON(target_emi, on_target) != ompt_set_always) ON(target, on_target); }

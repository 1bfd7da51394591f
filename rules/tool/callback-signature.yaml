version: 1
id: tool/callback-signature
severity: error
summary: A registered function does not have its event's signature
check: tool/callback-signatures
with: {breaking: true}
message: "{function} is registered for {event}, but {part} is {found}; it must be {expected}"
why: >-
  Registration casts every callback to ompt_callback_t, so no compiler checks it. The function
  then reads one argument as another.
reference: OpenMP 5.0 §4.5.2
fails:
  - code: |
      static void on_acquired(ompt_wait_id_t id, ompt_mutex_t kind, const void *codeptr_ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_mutex_acquired, (ompt_callback_t)on_acquired);
      }
    line: 1
  - path: tool.cpp
    code: |
      template <int Level> void on_flush(ompt_data_t *thread_data) {}
      #define ROW(name) {ompt_callback_##name, reinterpret_cast<ompt_callback_t>(&on_##name<1>)}
      const Row rows[] = {ROW(flush)};
    says: its parameter list is (ompt_data_t *)
passes:
  - code: |
      typedef uint64_t lock_id;
      static void on_acquired(ompt_mutex_t, lock_id id, void const *codeptr_ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_mutex_acquired, (ompt_callback_t)on_acquired);
      }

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
  - path: tool.cpp
    code: |
      static void on_end(ompt_thread_t type, ompt_data_t *data) {}
      int setup() {
        return report(ompt_callback_thread_end, (ompt_callback_t)on_end);
      }
    line: 1
  - path: tool.cpp
    code: |
      static void on_end(ompt_thread_t type, ompt_data_t *data) {}
      int setup() {
        return (*ompt_set_callback)(ompt_callbacks_t::ompt_callback_thread_end, (ompt_callback_t)on_end);
      }
    line: 1
  - path: tool.cpp
    code: |
      static void on_end(ompt_thread_t type, ompt_data_t *data) {}
      int setup() {
        return ompt_set_callback(ompt_callback_thread_end, std::bit_cast<ompt_callback_t>(&on_end));
      }
    line: 1
  - path: tool.cpp
    code: |
      static void on_end(ompt_thread_t type, ompt_data_t *data) {}
      int setup() {
        auto add = [](ompt_callbacks_t event, auto f) { return ompt_set_callback(event, (ompt_callback_t)f); };
        const auto event = ompt_callback_thread_end;
        return add(event, on_end);
      }
    line: 1
  - path: tool.cpp
    code: |
      static auto on_end = [](ompt_thread_t type, ompt_data_t *data) {};
      int setup() { return ompt_set_callback(ompt_callback_thread_end, (ompt_callback_t)+on_end); }
    line: 1
passes:
  - code: |
      typedef uint64_t lock_id;
      static void on_acquired(ompt_mutex_t, lock_id id, void const *codeptr_ra) {}
      void setup(void) {
        result = ompt_set_callback(ompt_callback_mutex_acquired, (ompt_callback_t)on_acquired);
      }
  - path: tool.cpp
    code: |
      static void on_begin(THREAD_BEGIN_PARAMETERS) {}
      static void complain(int code) {}
      static void add(ompt_callbacks_t event, ompt_callback_t f, void (*fail)(int)) {
        if (!ompt_set_callback(event, f)) fail(1);
      }
      void setup() {
        add(ompt_callback_thread_begin, (ompt_callback_t)on_begin, complain);
        plugin.initialize = complain;
      }

version: 1
id: emit/syntax-error
severity: error
summary: "OMPT code that does not parse, in any #if branch"
check: emit/syntax
message: "syntax error in OMPT code: {cause}"
why: The configuration that compiles this branch cannot be built.
reference: ISO C++, [gram.stmt]
fails:
  - path: kmp_csupport.cpp
    code: |
      void flush() {
      #if !KMP_USE_DYNAMIC_LOCK
        if (ompt_enabled.enabled) && ompt_enabled.ompt_callback_flush) {
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
        }
      #endif
      }
    line: 3
passes:
  - path: kmp_csupport.cpp
    code: |
      void flush() {
      #if KMP_USE_DYNAMIC_LOCK
        if (ompt_enabled.ompt_callback_flush) {
      #else
        if ((ompt_enabled.enabled) && ompt_enabled.ompt_callback_flush) {
      #endif
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
        }
      }
  - path: kmp.cpp
    code: |
      #if OMPT_SUPPORT
      void rare(int ompt_n) {
        int ompt_bits = ompt_n bitand 3;
        ompt_n = (std::vector<int>::size_type) ompt_bits;
        ompt_n = (decltype(ompt_n)) ompt_bits;
        _Atomic(ompt_id_t) ompt_next;
        struct ompt_local { ompt_local() = default; } ompt_one;
      }
      #endif

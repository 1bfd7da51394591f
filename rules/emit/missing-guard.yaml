version: 1
id: emit/missing-guard
severity: error
summary: A callback is called without testing that a tool registered it
check: emit/guard
with: {tests: none}
message: "{event} is called without testing that it is registered"
why: A tool registers only the callbacks it wants. The others are null pointers.
reference: OpenMP 5.0 §4.6.1.3
fails:
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_flush() {
        if (ompt_enabled.enabled)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
      }
    line: 3
  - path: kmp.cpp
    code: |
      void flush() { auto callback = ompt_callbacks.ompt_callback(ompt_callback_flush); callback(data, codeptr); }
  - path: kmp.cpp
    code: |
      void flush() { for (; more(); count += ompt_enabled.enabled) ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
  - path: kmp.cpp
    code: |
      void flush() { for (; more(); count += ompt_enabled.ompt_callback_flush) ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
passes:
  - path: kmp.cpp
    code: |
      void a() { bool on = ompt_enabled.ompt_callback_flush; if (LLVM_UNLIKELY(on)) ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
  - path: kmp_csupport.cpp
    code: |
      void __kmpc_flush() {
        if (!ompt_enabled.enabled || !ompt_enabled.ompt_callback_flush)
          return;
        ompt_callbacks.ompt_callback(ompt_callback_flush)(thread_data(), 0);
      }
  - path: kmp.cpp
    code: |
      void a() { if (not ompt_enabled.ompt_callback_flush) [[likely]] return; ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
      void b() { KMP_DEBUG_ASSERT(ompt_enabled.ompt_callback_flush); ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
      void c() { const bool off{!ompt_enabled.ompt_callback_flush}; { if (off) return; } ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
      void d() { bool told = false; if (ompt_enabled.ompt_callback_flush) told = true; if (told) ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
      void e() { auto tell = [&] { ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }; if (ompt_enabled.ompt_callback_flush) tell(); }
      void f() { auto callback = ompt_callbacks.ompt_callback(ompt_callback_flush); if (callback) callback(d, ra); }
      struct Late { bool on; Late() : on(ompt_enabled.ompt_callback_flush) {} ~Late() { if (on) ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); } };
  - path: kmp.cpp
    code: |
      void a() { for (int i = 0; i < n && ompt_enabled.ompt_callback_flush; ++i) ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }
      void b() { if (auto d = data(); !ompt_enabled.ompt_callback_flush) return; ompt_callbacks.ompt_callback(ompt_callback_flush)(d, ra); }

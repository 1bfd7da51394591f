version: 1
id: emit/dispatch-payload
severity: error
summary: A dispatch event's instance does not hold what its kind promises
check: emit/payload-matches-kind
message: "{kind} needs {expected}, but the instance holds {found}"
why: The instance is a union. A tool that trusts the kind reads a chunk through a stray pointer.
reference: OpenMP 5.2 §19.5.2.6
fails:
  - path: kmp_sched.cpp
    code: |
      void next(uint64_t lower) {
        ompt_data_t instance = ompt_data_none;
        instance.value = lower;
        if (ompt_enabled.ompt_callback_dispatch)
          ompt_callbacks.ompt_callback(ompt_callback_dispatch)(
              team, task, ompt_dispatch_ws_loop_chunk, instance);
      }
    line: 3
  - path: kmp.cpp
    code: |
      void next() { ompt_dispatch_chunk_t chunk; ompt_data_t instance = {.ptr = &chunk};
        ompt_callbacks.ompt_callback(ompt_callback_dispatch)(p, t, ompt_dispatch_iteration, instance); }
passes:
  - path: kmp_sched.cpp
    code: |
      void next(bool is_section, void *codeptr) {
        ompt_dispatch_t kind;
        ompt_dispatch_chunk_t chunk = {0, 4};
        ompt_data_t instance = ompt_data_none;
        if (is_section) {
          kind = ompt_dispatch_section;
          instance.ptr = codeptr;
        } else {
          kind = ompt_dispatch_ws_loop_chunk;
          instance.ptr = &chunk;
        }
        if (ompt_enabled.ompt_callback_dispatch)
          ompt_callbacks.ompt_callback(ompt_callback_dispatch)(team, task, kind, instance);
      }
  - path: kmp.cpp
    code: |
      void a() { ompt_dispatch_chunk_t chunk; ompt_data_t instance{.ptr = &chunk};
        ompt_callbacks.ompt_callback(ompt_callback_dispatch)(p, t, ompt_dispatch_ws_loop_chunk, instance); }
      void b() { ompt_data_t instance{number};
        ompt_callbacks.ompt_callback(ompt_callback_dispatch)(p, t, ompt_dispatch_iteration, instance); }
      void c() { ompt_data_t instance; fill(instance);
        ompt_callbacks.ompt_callback(ompt_callback_dispatch)(p, t, ompt_dispatch_section, instance); }

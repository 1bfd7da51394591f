version: 1
id: tool/unknown-entry-point
severity: error
summary: The lookup function is asked for an entry point that does not exist
check: tool/entry-point-names
with:
  vendor_prefixes: [ompx_, ompt_oneapi_]
message: "there is no entry point '{found}'{hint}"
why: The lookup returns NULL, and the first call through it crashes.
reference: OpenMP 5.0 §4.6.3
fails:
  - code: |
      int start(ompt_function_lookup_t lookup) { get = (ompt_get_state_t)lookup("ompt_get_sate"); }
    says: did you mean 'ompt_get_state'
  - path: tool.cpp
    code: |
      void setup(ompt_function_lookup_t lookup) { state = find<ompt_get_state_t>(lookup, "ompt_get_stat"); }
  - files: {types.h: "typedef void (*ompt_callback_cancel_t)(ompt_data_t *, int, const void *);\n"}
    code: |
      #include "types.h"
      void *find(ompt_function_lookup_t lookup) { return lookup( "ompt_callback_cancel" ); }
passes:
  - code: |
      #define GET(name) name = (ompt_##name##_t)lookup("ompt_" #name)
      int start(ompt_function_lookup_t lookup) { GET(get_state); }
  - path: tool.cpp
    code: |
      void setup(ompt_function_lookup_t lookup) { verbose = options.lookup("ompt_verbose"); }

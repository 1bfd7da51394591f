version: 1
id: tool/device-entry-from-host
severity: warning
summary: The host's lookup function is asked for a device's entry point
check: tool/host-lookups
message: "{name} is a device's entry point, but this lookup function is the host's"
why: >-
  The initializer's lookup function need not know it, and LLVM's answers NULL. Ask the lookup
  function that the callback for ompt_callback_device_initialize gets.
reference: OpenMP 6.0 §32.2.5
fails:
  - code: |
      int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
        start_trace = (ompt_start_trace_t)lookup("ompt_start_trace");
        return 1;
      }
    line: 2
passes:
  - code: |
      void on_device(int number, const char *type, ompt_device_t *device,
                     ompt_function_lookup_t lookup, const char *documentation) {
        if (lookup) start_trace = (ompt_start_trace_t)lookup("ompt_start_trace");
      }

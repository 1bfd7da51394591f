version: 1
id: emit/status-not-judged
severity: note
summary: The sources that would emit a promised event are not all there
check: emit/status-matches-sites
with: {case: unjudged}
message: "cannot tell whether {count} promised events are emitted: {cause}"
why: Without this note, a partial tree would look as if its promises had been checked.
reference: OpenMP 5.0 §4.4.4.2
fails:
  - path: openmp/runtime/src/ompt-event-specific.h
    files:
      openmp/runtime/src/kmp_csupport.cpp: |
        void flush() { ompt_callbacks.ompt_callback(ompt_callback_flush)(0, 0); }
    code: |
      #define ompt_callback_device_finalize_implemented ompt_set_always
passes:
  - path: openmp/runtime/src/ompt-event-specific.h
    files:
      offload/src/device.cpp: |
        void finalize(int device) { ompt_callback_device_finalize_fn(device); }
    code: |
      #define ompt_callback_device_finalize_implemented ompt_set_always

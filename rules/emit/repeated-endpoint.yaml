version: 1
id: emit/repeated-endpoint
severity: warning
summary: A region begins or ends twice in a row
check: emit/endpoints-alternate
message: "{region} ({event}) {fault}"
why: >-
  Tools keep a stack of open regions. A second end closes the region around this one.
reference: OpenMP 5.0 §4.4.4.11
fails:
  - path: kmp.cpp
    code: |
      #define REDUCE(endpoint) if (ompt_enabled.ompt_callback_reduction) \
        ompt_callbacks.ompt_callback(ompt_callback_reduction)(ompt_sync_region_reduction, endpoint, p, t, 0)
      void gather(int n) {
        REDUCE(ompt_scope_begin);
        for (int i = 0; i < n; i++) {
          combine(i);
          REDUCE(ompt_scope_end);
        }
      }
    line: 7
  - path: kmp.cpp
    code: |
      #define REDUCE(endpoint) if (ompt_enabled.ompt_callback_reduction) \
        ompt_callbacks.ompt_callback(ompt_callback_reduction)(ompt_sync_region_reduction, endpoint, p, t, 0)
      void gather(int n) {
        for (int i = 0; i < n; i++) {
          REDUCE(ompt_scope_begin);
          combine(i);
        }
        REDUCE(ompt_scope_end);
      }
    line: 5
passes:
  - path: kmp.cpp
    code: |
      #define REDUCE(endpoint) if (ompt_enabled.ompt_callback_reduction) \
        ompt_callbacks.ompt_callback(ompt_callback_reduction)(ompt_sync_region_reduction, endpoint, p, t, 0)
      void gather(int n) {
        for (int i = 0; i < n; i++) {
          REDUCE(ompt_scope_begin);
          combine(i);
          REDUCE(ompt_scope_end);
        }
      }
  - path: kmp.cpp
    code: |
      #define REDUCE(endpoint) if (ompt_enabled.ompt_callback_reduction) \
        ompt_callbacks.ompt_callback(ompt_callback_reduction)(ompt_sync_region_reduction, endpoint, p, t, 0)
      void gather(int n) {
        REDUCE(ompt_scope_begin);
        for (int i = 0; i < n; i++) {
          if (i == n - 1)
            REDUCE(ompt_scope_end);
        }
      }

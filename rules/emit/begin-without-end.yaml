version: 1
id: emit/begin-without-end
severity: error
summary: A region is begun and never ended
check: emit/region-is-paired
with: {edge: begin}
message: "{region} begins here, but {place} has no matching end on this path"
why: >-
  Tools keep a stack of open regions. After a lost end, a profiler charges all later time to the
  region, and a race detector keeps ignoring accesses.
reference: OpenMP 5.0 §4.4.4.11
fails:
  - path: kmp_csupport.cpp
    code: |
      #define REDUCTION(endpoint)                                 \
        if (ompt_enabled.ompt_callback_reduction)                 \
          ompt_callbacks.ompt_callback(ompt_callback_reduction)(  \
              ompt_sync_region_reduction, endpoint, team, task, 0)
      void __kmpc_reduce(int method) {
        if (method == critical_reduce_block) { REDUCTION(ompt_scope_begin); }
        else if (method == empty_reduce_block) { REDUCTION(ompt_scope_begin); }
      }
      void __kmpc_end_reduce(int method) {
        if (method == critical_reduce_block) { REDUCTION(ompt_scope_end); }
      }
    line: 7
passes:
  - path: kmp_csupport.cpp
    code: |
      #define REDUCTION(endpoint)                                 \
        if (ompt_enabled.ompt_callback_reduction)                 \
          ompt_callbacks.ompt_callback(ompt_callback_reduction)(  \
              ompt_sync_region_reduction, endpoint, team, task, 0)
      void __kmpc_reduce(int method) {
        if (method == critical_reduce_block) { REDUCTION(ompt_scope_begin); }
        else if (method == empty_reduce_block) { REDUCTION(ompt_scope_begin); }
      }
      void __kmpc_end_reduce(int method) {
        if (method != atomic_reduce_block) { REDUCTION(ompt_scope_end); }
      }

version: 1
id: emit/incomplete-mapping
severity: warning
summary: A mapping leaves out one of the runtime's kinds
check: emit/chain-is-complete
message: "{target} gets no value for {kind}, which this file handles elsewhere"
why: >-
  For that kind, the tool gets another kind's value, or whatever the memory held.
reference: OpenMP 6.0 §33.10
fails:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void fill(ompt_dependence_t *deps, kmp_depend_info_t dep, int n, int i) {
        if (dep.flags.out)
          deps[i].dependence_type = ompt_dependence_type_out;
        else if (dep.flags.in)
          deps[i].dependence_type = ompt_dependence_type_in;
        else if (dep.flags.mtx)
          deps[i].dependence_type = ompt_dependence_type_mutexinoutset;
      }
      int is_set(kmp_depend_info_t dep) { return dep.flags.set; }
    line: 7
  - path: kmp.cpp
    code: |
      void request(ompt_data_t *task, int kind) {
        switch (kind) {
        case cancel_loop:
        case cancel_sections:
          int type = ompt_cancel_loop;
          if (ompt_enabled.ompt_callback_cancel)
            ompt_callbacks.ompt_callback(ompt_callback_cancel)(
                task, type | ompt_cancel_activated, 0);
        }
      }
    line: 8
passes:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void fill(ompt_dependence_t *deps, kmp_depend_info_t dep, int n, int i) {
        if (dep.flags.out)
          deps[i].dependence_type = ompt_dependence_type_out;
        else if (dep.flags.in)
          deps[i].dependence_type = ompt_dependence_type_in;
        else if (dep.flags.mtx)
          deps[i].dependence_type = ompt_dependence_type_mutexinoutset;
        else
          deps[i].dependence_type = ompt_dependence_type_inoutset;
      }
      int is_set(kmp_depend_info_t dep) { return dep.flags.set; }
  - path: kmp.cpp
    code: |
      void request(ompt_data_t *task, int kind) {
        switch (kind) {
        case cancel_loop:
        case cancel_sections:
          int type = kind == cancel_loop ? ompt_cancel_loop : ompt_cancel_sections;
          if (ompt_enabled.ompt_callback_cancel)
            ompt_callbacks.ompt_callback(ompt_callback_cancel)(
                task, type | ompt_cancel_activated, 0);
        }
      }

version: 1
id: emit/stray-element
severity: warning
summary: One line of a mapping writes another element than the rest
check: emit/chain-has-one-target
message: "this writes {found}, and the lines around it {expected}"
why: >-
  The tool gets an element that was never filled, and the write may lie outside the array.
reference: OpenMP 6.0 §34.7.1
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
          deps[n + i].dependence_type = ompt_dependence_type_mutexinoutset;
      }
    line: 8
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void fill(ompt_dependence_t *deps, int n) {
        for (int i = 1; i < n; ++i) {
          deps[i].variable.value = i;
          deps[0].dependence_type = ompt_dependence_type_sink;
        }
      }
    line: 5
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
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void fill(ompt_dependence_t *deps, int n) {
        for (int i = 1; i < n; ++i) {
          deps[i].variable.value = i;
          deps[i].dependence_type = ompt_dependence_type_sink;
        }
      }

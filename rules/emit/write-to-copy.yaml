version: 1
id: emit/write-to-copy
severity: warning
summary: State for tools is written into a local copy
check: emit/no-write-to-copy
message: "{name} is a copy, so this write goes nowhere"
why: >-
  The thread or task keeps its old state, and a tool that asks gets that. A reference or a pointer
  was meant.
reference: OpenMP 6.0 §33.31, §36.13
fails:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void enter(kmp_info_t *thread) {
        ompt_thread_info_t info = thread->th.ompt_thread_info;
        info.state = ompt_state_overhead;
      }
    line: 4
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void enter(kmp_info_t *thread) {
        auto info = thread->th.ompt_thread_info;
        info.state = ompt_state_overhead;
      }
    line: 4
passes:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void enter(kmp_info_t *thread) {
        ompt_thread_info_t &info = thread->th.ompt_thread_info;
        info.state = ompt_state_overhead;
      }
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void enter(kmp_info_t *thread) {
        ompt_thread_info_t info = thread->th.ompt_thread_info;
        info.state = ompt_state_overhead;
        thread->th.ompt_thread_info = info;
      }

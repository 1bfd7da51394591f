version: 1
id: emit/breaks-build-without-ompt
severity: error
summary: Every build needs a name or a brace that only OMPT builds have
check: emit/reduced-builds-compile
message: "'{name}' {fault} in a build with {build}"
why: Developers build with OMPT on, so the break shows first on a platform that lacks it.
reference: LLVM's LIBOMP_OMPT_SUPPORT and LIBOMP_OMPT_OPTIONAL build options
fails:
  - path: kmp_csupport.cpp
    code: |
      void fork() {
      #if OMPT_SUPPORT
        void *codeptr = OMPT_GET_RETURN_ADDRESS(0);
      #endif
        start_team(codeptr);
      }
    line: 5
  - path: kmp_csupport.cpp
    files:
      kmp.h: |
        #if OMPT_SUPPORT
        #define OMPT_STORE_RETURN_ADDRESS(gtid) store(gtid)
        #endif
    code: |
      #include "kmp.h"
      void barrier(int gtid) { OMPT_STORE_RETURN_ADDRESS(gtid); }
  - path: kmp.cpp
    code: |
      void flush() {
      #if OMPT_SUPPORT
        if (ompt_enabled.enabled) {
      #endif
          fence();
        }
      }
    line: 3
    says: its partner
passes:
  - path: kmp_csupport.cpp
    code: |
      void fork() {
      #if OMPT_SUPPORT
        void *codeptr = OMPT_GET_RETURN_ADDRESS(0);
      #else
        void *codeptr = nullptr;
      #endif
        start_team(codeptr);
      }
  - path: kmp.cpp
    code: |
      #define TOOLS (OMPT_SUPPORT and OMPT_OPTIONAL)
      void flush() {
      #if OMPT_SUPPORT == 1
        if (ompt_enabled.enabled) {
      #endif
          fence();
      #if TOOLS
          tell(ompt_enabled.enabled);
      #endif
      #if OMPT_SUPPORT
        }
      #endif
      }

version: 1
id: emit/breaks-build-without-ompt
severity: error
summary: A name that only OMPT builds declare is used in every build
check: emit/reduced-builds-compile
message: "'{name}' is not declared in a build with {build}"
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

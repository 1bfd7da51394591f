version: 1
id: emit/return-address-not-stored
severity: warning
summary: A return address is loaded where none is stored
check: emit/return-address-is-stored
message: "{user} needs the program's return address, but {fault}"
why: >-
  The event then has NULL, or an address in the runtime, and a tool cannot name its source line.
  The specification allows NULL only where no line can be given.
reference: OpenMP 6.0 §34
fails:
  - path: kmp.cpp
    code: |
      void GOMP_taskwait(int gtid) {
        if (ompt_enabled.enabled) {
          OMPT_STORE_RETURN_ADDRESS(gtid);
        }
        __kmpc_omp_taskwait(&loc, gtid);
      }
    line: 3
  - path: kmp.cpp
    code: |
      static void flush(int gtid) {
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              data, OMPT_LOAD_RETURN_ADDRESS(gtid));
      }
      void __kmpc_flush(int gtid) { flush(gtid); }
    line: 6
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void GOMP_taskgroup(int gtid) {
        OMPT_STORE_RETURN_ADDRESS(gtid);
        __kmpc_taskgroup(&loc, gtid);
        __kmpc_end_taskgroup(&loc, gtid);
      }
    line: 5
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      int ompt_calls;
      #define WAIT(name) void name(int gtid) { \
        __kmpc_omp_taskwait(&loc, gtid); }
      WAIT(GOMP_taskwait)
      WAIT(GOMP_taskwait_depend)
    line: 4
    says: WAIT has stored none
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_barrier(int gtid) {
        void *stored = OMPT_LOAD_RETURN_ADDRESS(gtid);
        if (stored)
          stored = OMPT_GET_RETURN_ADDRESS(0);
        report(stored);
      }
    line: 3
passes:
  - path: kmp.cpp
    code: |
      #include "kmp.h"
      void GOMP_taskwait(int gtid) {
        OMPT_STORE_RETURN_ADDRESS(gtid);
        __kmpc_omp_taskwait(&loc, gtid);
      }
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_flush(int gtid) {
        void *codeptr = OMPT_LOAD_RETURN_ADDRESS(gtid);
        if (!codeptr)
          codeptr = OMPT_GET_RETURN_ADDRESS(0);
        if (ompt_enabled.ompt_callback_flush)
          ompt_callbacks.ompt_callback(ompt_callback_flush)(
              data, codeptr);
      }
  - path: kmp.cpp
    code: |
      #define OMPT_STORE_RETURN_ADDRESS(gtid) stored[gtid] = __builtin_return_address(0)
      void GOMP_taskwait(int gtid) {
        if (ompt_enabled.enabled) {
          OMPT_STORE_RETURN_ADDRESS(gtid);
        }
        __kmpc_omp_taskwait(&loc, gtid);
      }
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_barrier(int gtid) {
        void *stored = OMPT_LOAD_RETURN_ADDRESS(gtid);
        void *address = stored ? stored : OMPT_GET_RETURN_ADDRESS(0);
        report(stored);
      }
  - path: kmp.cpp
    files: {kmp.h: "extern int ompt_enabled;"}
    code: |
      #include "kmp.h"
      void __kmpc_one(kmp_info_t *thread, int gtid) {
        thread->th.ompt_thread_info.return_address = OMPT_GET_RETURN_ADDRESS(0);
        __kmp_barrier(gtid);
      }
      void __kmpc_two(int gtid) {
        OmptReturnAddressGuard guard{gtid, OMPT_GET_RETURN_ADDRESS(0)};
        __kmp_barrier(gtid);
      }

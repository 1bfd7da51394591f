version: 1
id: lit/unknown-expectation
severity: warning
summary: An expectation names an event or value that does not exist
check: lit/expectations-can-match
message: "neither OMPT nor this test's sources have {name}, so this line can {effect}{hint}"
why: >-
  A CHECK-NOT on a misspelt or withdrawn name passes for ever. It is a warning because a tool may
  build the name in a way that its strings do not show.
reference: OpenMP 5.0 §4.4
fails:
  - path: flush.c
    files:
      callback.h: |
        void on_flush(void) { printf("ompt_event_flush: codeptr_ra=%p\n", 0); }
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
      // CHECK-NOT: ompt_event_flsuh:
    says: did you mean 'ompt_event_flush'
  - path: t.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
      // CHECK: 0: ompt_event_paralel_begin: id=1
    says: ompt_event_parallel_begin
passes:
  - path: barrier.c
    files:
      callback.h: |
        const char *kinds[] = {"barrier", "taskwait"};
        void on_sync(int kind) { printf("ompt_event_%s_begin:\n", kinds[kind]); }
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
      // CHECK-NOT: Could not register callback 'ompt_callback_sync_region'
      // CHECK: ompt_event_taskwait_begin:
      // CHECK: ompt_event_{{.*}}_begin:
  - path: cancel.c
    files:
      callback.h: |
        const char *flags[] = {"ompt_cancel_loop", "ompt_cancel_sections"};
        void on_cancel(int flag) { printf("ompt_event_%s:\n", flags[flag]); }
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
      // CHECK: ompt_event_ompt_cancel_loop:
  - path: any.c
    files:
      callback.h: |
        const char *flags[] = {"ompt_cancel_loop", "ompt_cancel_sections"};
        void on_cancel(int flag) { printf("ompt_event_%s:\n", flags[flag]); }
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
      // CHECK: ompt_event_{{.*}}:
  - path: idle.c
    files:
      callback.h: |
        #define add(name) printf("Could not register callback '" #name "'\n")
        void setup(void) { add(ompt_callback_idle); }
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
      // CHECK-NOT: Could not register callback 'ompt_callback_idle'

version: 1
id: lit/missing-requires
severity: error
summary: "A test that uses OMPT lacks REQUIRES: ompt"
check: lit/requires-ompt
message: "the test includes {header} but has no '{expected}'"
why: In a build without OMPT the header does not exist, so the test fails instead of being skipped.
reference: LLVM's openmp/runtime/test/lit.cfg
fails:
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      #include "callback.h"
    fixed: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      // REQUIRES: ompt
      #include "callback.h"
passes:
  - path: ompt/misc/without_a_tool.c
    code: |
      // RUN: %libomp-compile-and-run
      #include <omp.h>
      int main() { return omp_control_tool(omp_control_tool_flush, 0, 0) != -2; }
  - path: t.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      // #include "callback.h"
      #if __has_include(<omp-tools.h>)
      #include <omp-tools.h>
      #endif
  - path: t.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      /*
      REQUIRES: ompt
      */
      #include "callback.h"

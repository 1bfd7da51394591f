version: 1
id: lit/misspelt-directive
severity: warning
summary: A comment is one slip away from a lit or FileCheck directive
check: lit/directives-are-spelt-right
message: "'{found}' is not a directive; did you mean '{expected}'?"
why: Both tools take anything they do not know for a comment, so the line checks nothing.
reference: The FileCheck and lit manuals
fails:
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      // REQUIRES: ompt
      // CHECK: ompt_event_flush
      // CHECK-SMAE: codeptr_ra
    says: did you mean 'CHECK-SAME:'
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run
      // REQUIRE: ompt
passes:
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck --check-prefixes=CHECK,CHECK-LATE %s
      // REQUIRES: ompt
      // Check: the flush comes first.
      // CHECK-COUNT-2: ompt_event_flush
      // CHECK-LATE: codeptr_ra

version: 1
id: lit/unused-prefix
severity: warning
summary: Expectations whose prefix no RUN line gives to FileCheck
check: lit/prefixes-are-used
with:
  remarks: [TODO, FIXME, NOTE, XXX, HACK, BUG, WARNING]
message: "no RUN line reads the prefix {prefix}, so {count} expectation(s) check nothing"
why: The test passes whatever the runtime does.
reference: FileCheck's --check-prefix
fails:
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      // CHECK: ompt_event_flush
      // THREADS: {{^}}[[ID:[0-9]+]]: ompt_event_flush
    line: 3
passes:
  - path: flush.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      // RUN: %libomp-compile-and-run | \
      // RUN:   FileCheck --check-prefix THREADS %s
      // CHECK: ompt_event_flush
      // THREADS: {{^}}[[ID:[0-9]+]]: ompt_event_flush

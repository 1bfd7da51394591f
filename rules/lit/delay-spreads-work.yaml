version: 1
id: lit/delay-spreads-work
severity: warning
summary: A test counts on a delay to give every thread some dynamic work
check: lit/delay-spreads-work
with:
  constructs: '\bomp\b.*(schedule\s*\([^)]*(dynamic|guided|runtime|auto)|\btaskloop\b)'
  work_events: 'chunk|dispatch|iteration|task_schedule|task_end'
message: "the test expects work on {count} threads, but only this delay spreads '{construct}'"
why: >-
  On a loaded machine one thread takes all the work however long the delay is. Make each thread
  wait until the others have had their share.
reference: OpenMP 5.1 §2.11.4
fails:
  - path: dispatch.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      int main() {
      #pragma omp parallel for schedule(dynamic) num_threads(2)
        for (int i = 0; i < 8; i++)
          delay(1000);
      }
      // CHECK: {{^}}[[FIRST:[0-9]+]]: ompt_event_ws_loop_chunk_begin
      // CHECK: {{^}}[[SECOND:[0-9]+]]: ompt_event_ws_loop_chunk_begin
    line: 5
  - path: t.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      void work() { delay(1000); }
      int main() {
      #pragma omp parallel for schedule(guided)
        for (int i = 0; i < 8; i++) work();
      }
      // CHECK: {{^}}[[FIRST:[0-9]+]]: ompt_event_ws_loop_chunk_begin
      // CHECK: {{^}}[[SECOND:[0-9]+]]: ompt_event_ws_loop_chunk_begin
    line: 2
passes:
  - path: dispatch.c
    code: |
      // RUN: %libomp-compile-and-run | FileCheck %s
      int main() {
        int started = 0;
      #pragma omp parallel for schedule(dynamic) num_threads(2)
        for (int i = 0; i < 8; i++) {
          OMPT_SIGNAL(started);
          OMPT_WAIT(started, 2);
          delay(1000);
        }
      }
      // CHECK: {{^}}[[FIRST:[0-9]+]]: ompt_event_ws_loop_chunk_begin
      // CHECK: {{^}}[[SECOND:[0-9]+]]: ompt_event_ws_loop_chunk_begin

version: 1
id: review/repeated-emission
severity: warning
summary: The same block emits an event in several places.
check: review/repeated-block
with:
  guard: ompt_enabled
  call: ompt_callbacks
  tokens: 30
message: this emission block is written {copies} times, also on line {other}; make it a helper
why: A correction to one copy misses the others.
reference: Review convention of LLVM's OpenMP runtime
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    void a() {
      if (ompt_enabled.ompt_callback_work) {
        ompt_callbacks.ompt_callback(ompt_callback_work)(
            ompt_work_loop, ompt_scope_end, &team->data, &task->data, 0, codeptr);
      }
    }
    void b() {
      if (ompt_enabled.ompt_callback_work) {
        ompt_callbacks.ompt_callback(ompt_callback_work)(
            ompt_work_loop, ompt_scope_end, &team->data, &task->data, 0, codeptr);
      }
    }
  says: 2 times
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    void a() {
      if (ompt_enabled.ompt_callback_work) {
        ompt_callbacks.ompt_callback(ompt_callback_work)(
            ompt_work_loop, ompt_scope_begin, &team->data, &task->data, 0, codeptr);
      }
      if (ompt_enabled.ompt_callback_work) {
        ompt_callbacks.ompt_callback(ompt_callback_work)(
            ompt_work_loop, ompt_scope_end, &team->data, &task->data, 0, codeptr);
      }
    }

version: 1
id: review/assert-without-message
severity: warning
summary: An assertion does not say what went wrong.
check: code/pattern
with:
  pattern: assert($...TEST)
  where: {TEST: '([^"]|''"'')*'}
  scope: file
  among: review
message: this assert has no message; add && "what must hold"
why: The message is all that the person who meets the failure sees of the intent.
reference: LLVM Coding Standards, Assert Liberally
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    void f(int N) { assert(N > 0); }
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    void f(char C) { assert(C == '"'); }
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    void f(int N) { assert(N > 0 && "a nest has a loop"); }

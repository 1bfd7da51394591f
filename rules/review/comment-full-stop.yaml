version: 1
id: review/comment-full-stop
severity: warning
summary: A comment sentence has no full stop.
check: review/full-stop
with:
  min_words: 4
message: end this sentence with a full stop
why: Comments are prose, and a missing stop reads like a missing end.
reference: LLVM Coding Standards, Commenting
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    // Check that the nest is deep enough
    int N;
  fixed: |
    // Check that the nest is deep enough.
    int N;
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    // Check that the nest
    // is deep enough.
    int N; // Depth of the loop nest
    // Loop helpers

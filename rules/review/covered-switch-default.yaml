version: 1
id: review/covered-switch-default
severity: warning
summary: A switch that covers its enum has a default label.
check: review/covered-switch-default
message: this switch covers all of '{enum}', so it needs no 'default'
why: The label stops -Wswitch from naming this switch when an enumerator is added.
reference: LLVM Coding Standards, Don't use default labels in fully covered switches over enumerations
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    enum Kind { Tile, Unroll };
    int depth(Kind K) {
      switch (K) {
      case Tile: return 2;
      case Unroll: return 1;
      default: return 0;
      }
    }
  line: 6
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    enum Kind { Tile, Unroll };
    int depth(Kind K) {
      switch (K) {
      case Tile: return 2;
      default: return 0;
      }
    }
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    enum Kind { Tile, Unroll };
    int depth(int K) {
      switch (K) {
      case Tile: return 2;
      case Unroll: return 1;
      default: return 0;
      }
    }

version: 1
id: review/null-pointer-literal
severity: warning
summary: C++ code writes NULL or 0 for a pointer.
check: review/null-pointer
message: write nullptr, not {literal}
why: nullptr cannot be taken for an integer by an overload or a template.
reference: clang-tidy, modernize-use-nullptr
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    int *f(int *P) {
      int *Q = 0;
      return P == NULL ? Q : P;
    }
  fixed: |
    int *f(int *P) {
      int *Q = nullptr;
      return P == nullptr ? Q : P;
    }
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    void f(int *P) { *P = 0; int N = 0; }
- path: lib/example.c
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    int *P = NULL;

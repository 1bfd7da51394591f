version: 1
id: review/variable-name
severity: warning
summary: A variable's name does not follow the tree's convention.
check: review/variable-name
message: "{kind} '{name}' is not in this tree's {style} style"
why: One style lets a reader tell variables from functions and types.
reference: LLVM Coding Standards, Name Types, Functions, Variables, and Enumerators Properly
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
    .clang-tidy: |
      Checks: readability-identifier-naming
      CheckOptions:
        readability-identifier-naming.VariableCase: CamelCase
  code: |
    void f() { int num_loops = 0; }
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
    .clang-tidy: |
      Checks: readability-identifier-naming
      CheckOptions:
        readability-identifier-naming.VariableCase: CamelCase
  code: |
    void f() { int NumLoops = 0; }
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
    .clang-tidy: |
      Checks: readability-identifier-naming
      CheckOptions:
        readability-identifier-naming.VariableCase: CamelCase
    lib/.clang-tidy: |
      InheritParentConfig: true
      Checks: -readability-identifier-naming
  code: |
    void f() { int num_loops = 0; }

version: 1
id: review/long-line
severity: warning
summary: A line is wider than the tree's column limit.
check: review/line-length
message: this line has {width} columns; the limit is {limit}
why: Reviews show files side by side.
reference: LLVM Coding Standards, Source Code Width
fails:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
  code: |
    int Total = FirstOperand + SecondOperand + ThirdOperand + FourthOperand + FifthOperand;
passes:
- path: lib/Example.cpp
  files:
    .clang-format: |
      BasedOnStyle: LLVM
      ColumnLimit: 100
  code: |
    int Total = FirstOperand + SecondOperand + ThirdOperand + FourthOperand + FifthOperand;

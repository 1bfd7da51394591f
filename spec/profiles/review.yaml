# How an LLVM tree is laid out, and its conventions where no file states them.
# Schema: ../schema/review-profile.yaml.

# Any one of these makes a file part of an LLVM-style tree.
banner: Part of the LLVM Project
format_style: LLVM
landmarks: [llvm/include/llvm, clang/include/clang, openmp/runtime/src/kmp.h]

# Code in these folders is test input or imported, and follows no coding standard.
exempt_folders: [test, tests, thirdparty, third-party, third_party]

column_limit: 80
# clang-format's predefined styles that have another limit; 0 is none.
style_columns: {gnu: 79, microsoft: 120, webkit: 0}
variable_case: CamelCase
# The cases of clang-tidy's readability-identifier-naming that are judged.
cases:
  CamelCase: '[A-Z][A-Za-z0-9]*'
  camelBack: '[a-z][A-Za-z0-9]*'
  lower_case: '[a-z][a-z0-9_]*'
  UPPER_CASE: '[A-Z][A-Z0-9_]*'

definitions_folder: clang/include/clang/Basic
attributes_file: Attr.td
spelling: '\b(?:GNU|GCC|Clang|ClangGCC|CXX11|C23|Declspec)<(?:"\w*", *)?"(\w+)"'
diagnostic_classes: [Error, Warning, Extension, ExtWarn, Note, Remark]
diagnostics_files: 'Diagnostic(\w+)Kinds\.td'
tests_folder: clang/test

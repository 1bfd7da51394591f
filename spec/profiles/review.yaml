# How an LLVM tree is laid out, and its conventions where no file states them.
# Schema: ../schema/review-profile.yaml.

# Any one of these makes a file part of an LLVM-style tree.
banner: Part of the LLVM Project
format_style: LLVM
landmarks: [llvm/include/llvm, clang/include/clang, openmp/runtime/src/kmp.h]

# Code in these folders is test input or imported, and follows no coding standard.
exempt_folders: [test, tests, thirdparty, third-party, third_party]

column_limit: 80
variable_case: CamelCase

definitions_folder: clang/include/clang/Basic
attributes_file: Attr.td
diagnostics_files: 'Diagnostic(\w+)Kinds\.td'
tests_folder: clang/test

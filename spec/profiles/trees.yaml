# What shows the top of a tree that is no git checkout, and what may be read outside any tree.
# Schema: ../schema/trees.yaml.
version: 1
configuration: ompt-lint.toml
landmarks: [llvm/include/llvm, clang/include/clang, openmp/runtime/src, lit.cfg, lit.cfg.py]
inherited: [.clang-format, _clang-format, .clang-tidy, lit.cfg, lit.cfg.py]
system_headers: '/(usr|opt)/(.+/)?include/'

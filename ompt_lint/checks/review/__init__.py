"""What the reviewers of an LLVM patch ask for."""

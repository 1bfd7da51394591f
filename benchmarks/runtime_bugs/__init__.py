"""Plants one-line OMPT bugs in LLVM's runtime, and runs LLVM's own tests and `conform` on each."""

"""Where a runtime calls a tool, in every #if branch."""

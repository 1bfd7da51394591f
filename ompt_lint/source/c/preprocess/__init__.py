"""The one preprocessor. It needs no build, and sees every #if branch."""

"""Generated C, compilers, runtimes, the recorder and time limits."""

"""A scenario's program, in each base language."""

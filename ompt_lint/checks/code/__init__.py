"""Structural patterns over C and C++ code, for users' rules and ours."""

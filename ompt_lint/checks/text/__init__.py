"""Checks that need no knowledge of OMPT, for users' own rules."""

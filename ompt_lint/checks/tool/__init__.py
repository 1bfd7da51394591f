"""Checks on tools that use OMPT."""

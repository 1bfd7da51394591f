"""Writes results: a module per format."""

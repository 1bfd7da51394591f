"""Checks on headers that declare the interface."""

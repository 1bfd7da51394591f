"""Checks on a runtime's callback sites."""

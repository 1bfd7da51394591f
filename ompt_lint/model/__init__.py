"""Scenarios, and what an execution of each must report."""

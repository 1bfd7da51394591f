"""Compares one run of a scenario with what the scenario must produce."""

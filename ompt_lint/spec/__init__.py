"""Loads and validates the YAML under spec/ and rules/."""

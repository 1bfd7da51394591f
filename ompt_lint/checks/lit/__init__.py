"""Checks on OMPT tests written for lit and FileCheck."""

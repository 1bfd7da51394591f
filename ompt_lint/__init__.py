"""Conformance and code-review checks for OMPT, the OpenMP tools interface."""

__version__ = "0.1.0"

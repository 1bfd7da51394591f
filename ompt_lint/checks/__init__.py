"""Turns facts into findings.

Each subpackage is an area. Its modules register the checks that rules name as `area/check-name`.
"""

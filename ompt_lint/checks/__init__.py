"""Turns facts into findings.

Each subpackage is an area. Its `applies(subject)` says cheaply whether a file is its business,
and its modules register the checks that rules name as `area/check-name`.
"""

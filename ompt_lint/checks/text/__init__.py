"""Checks that need no knowledge of OMPT, for users' own rules."""

from ompt_lint.checks.registry import Subject


def applies(subject: Subject) -> bool:
    return True

"""Checks on a runtime's callback sites."""

from ompt_lint.checks.registry import Subject


def applies(subject: Subject) -> bool:
    return subject.identity.runtime is not None and not subject.draft_names

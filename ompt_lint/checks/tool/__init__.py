"""Checks on tools that use OMPT."""

from ompt_lint.checks.registry import Subject


def applies(subject: Subject) -> bool:
    return subject.identity.is_tool and not subject.draft_names

"""Code for the drafts of OMPT that came before OpenMP 5.0, which no other OMPT rule judges."""

from ompt_lint.checks.registry import Subject


def applies(subject: Subject) -> bool:
    return bool(subject.draft_names)

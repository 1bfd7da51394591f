"""Structural patterns over C and C++ code, for users' rules and ours."""

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY


def applies(subject: Subject) -> bool:
    return subject.file.language in C_FAMILY

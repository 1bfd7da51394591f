"""Checks on headers that declare the interface."""

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.file import is_public_header, mentions_ompt


def applies(subject: Subject) -> bool:
    file = subject.file
    return is_public_header(file.path) or (
        file.language in C_FAMILY and "typedef" in file.text and mentions_ompt(file.text)
    )

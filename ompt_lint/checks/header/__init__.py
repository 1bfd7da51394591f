"""Checks on headers that declare the interface."""

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.file import mentions_ompt


def applies(subject: Subject) -> bool:
    file, identity = subject.file, subject.identity
    has_typedef = file.language in C_FAMILY and "typedef" in file.text and mentions_ompt(file.text)
    is_ours = identity.is_public_header or bool(identity.types) or has_typedef
    return is_ours and not subject.draft_names

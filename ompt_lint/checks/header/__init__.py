"""Checks on headers that declare the interface."""

from ompt_lint.checks.registry import Subject
from ompt_lint.source.file import is_public_header, mentions_ompt


def applies(subject: Subject) -> bool:
    file = subject.file
    is_header = file.language == "header" or file.path.suffix in (".hh", ".hpp", ".hxx")
    return is_public_header(file.path) or (
        is_header and "typedef" in file.text and mentions_ompt(file.text)
    )

"""Checks on headers that declare the interface."""

import re

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY
from ompt_lint.source.file import mentions_ompt

_UNNAMED_TYPEDEF = re.compile(r"typedef\s+(?:struct|union)\s*[{#]")


def applies(subject: Subject) -> bool:
    file, identity = subject.file, subject.identity
    is_about_ompt = file.language in C_FAMILY and mentions_ompt(file.text)
    has_typedef = is_about_ompt and bool(_UNNAMED_TYPEDEF.search(file.code))
    is_ours = identity.is_public_header or bool(identity.types) or has_typedef
    return is_ours and not subject.draft_names

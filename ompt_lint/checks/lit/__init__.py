"""Checks on OMPT tests written for lit and FileCheck."""

import re

from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY

_DIRECTIVE = re.compile(r"RUN\s?:|CHECK[\w-]*\s?:")
_OMPT = re.compile(r"ompt(?<![a-z]ompt)(?![a-z])|callback\.h|omp-tools\.h")


def applies(subject: Subject) -> bool:
    file = subject.file
    text = file.text
    if file.language not in C_FAMILY or not ("RUN" in text or "CHECK" in text):
        return False
    is_about_ompt = "ompt" in file.path.parts[-4:] or _OMPT.search(text)
    return bool(is_about_ompt and _DIRECTIVE.search(text))

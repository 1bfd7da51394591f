"""Checks on OMPT tests written for lit and FileCheck."""

import re

from ompt_lint.checks.registry import Subject
from ompt_lint.source.file import C_FAMILY

_DIRECTIVE = re.compile(r"\b(?:RUN|CHECK[\w-]*|REQUIRES)\s?:")
_OMPT = re.compile(r"ompt(?<![a-z]ompt)(?![a-z])|callback\.h|omp-tools\.h")


def applies(subject: Subject) -> bool:
    file = subject.file
    is_about_ompt = "ompt" in file.path.parts[-4:] or _OMPT.search(file.text)
    return file.language in C_FAMILY and bool(is_about_ompt and _DIRECTIVE.search(file.text))

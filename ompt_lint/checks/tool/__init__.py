"""Checks on tools that use OMPT."""

import re

from ompt_lint.checks.emit import profile_of
from ompt_lint.checks.header.identity import is_named_public
from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY

# Most OMPT tests name events only in comments, and are not worth parsing.
_TOOL_CODE = re.compile(r"^(?![ \t]*//).*(?:ompt_|omp-tools\.h)", re.MULTILINE)


def applies(subject: Subject) -> bool:
    file = subject.file
    if file.language not in C_FAMILY or is_named_public(subject):
        return False
    if "ompt_" not in file.text and "omp-tools.h" not in file.text:
        return False
    is_runtime = subject.facts(profile_of) and '"ompt_set_callback")' not in file.text
    return not is_runtime and bool(_TOOL_CODE.search(file.text))

"""Says cheaply which areas' checks see a file. An area is imported only once it applies."""

import re
from collections.abc import Callable

from ompt_lint.checks import loop
from ompt_lint.checks.registry import Subject
from ompt_lint.languages import C_FAMILY

_UNNAMED_TYPEDEF = re.compile(r"typedef\s+(?:struct|union)\s*[{#]")
# A literal start, not an alternative, lets a search skip ahead.
_LIT_DIRECTIVES = (re.compile(r"RUN\s?:"), re.compile(r"CHECK[\w-]*\s?:"))
_OMPT = re.compile(r"ompt(?<![a-z]ompt)(?![a-z])")


def _declares_types(subject: Subject) -> bool:
    file, identity = subject.file, subject.identity
    is_about_ompt = file.language in C_FAMILY and file.mentions_ompt
    has_typedef = is_about_ompt and bool(_UNNAMED_TYPEDEF.search(file.code))
    return identity.is_public_header or bool(identity.types) or has_typedef


def _is_lit_test(subject: Subject) -> bool:
    file, text = subject.file, subject.file.text
    if file.language not in C_FAMILY or not any(each.search(text) for each in _LIT_DIRECTIVES):
        return False
    has_header = "callback.h" in text or "omp-tools.h" in text
    return has_header or "ompt" in file.path.parts[-4:] or bool(_OMPT.search(text))


def _is_reviewed(subject: Subject) -> bool:
    from ompt_lint.source.review.conventions import is_in_llvm_tree

    file = subject.file
    is_code = file.language in C_FAMILY or file.language in ("tablegen", "opencl")
    return is_code and is_in_llvm_tree(file, subject.workspace)


AREAS: dict[str, Callable[[Subject], bool]] = {
    "code": lambda subject: subject.file.language in C_FAMILY,
    "draft": lambda subject: bool(subject.draft_names),
    "emit": lambda subject: subject.identity.runtime is not None and not subject.draft_names,
    "header": lambda subject: _declares_types(subject) and not subject.draft_names,
    "lit": _is_lit_test,
    "loop": loop.applies,
    "review": _is_reviewed,
    "text": lambda subject: True,
    "tool": lambda subject: subject.identity.is_tool and not subject.draft_names,
}

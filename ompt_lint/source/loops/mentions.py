"""Tells from the text alone whether a file may hold a loop directive."""

import re

from ompt_lint.languages import C_FAMILY
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops.grammar import grammar

_GAP = r"(?:[ \t]|\\[ \t]*\n|/\*.*?\*/)"
# A literal start, not \b or an alternative, lets a search skip ahead.
_C_DIRECTIVES = [
    re.compile(rf"{start}omp{_GAP}+((?:.*\\[ \t]*\n)*.*)")
    for start in (f"pragma{_GAP}+", r'"[ \t]*', r"\([ \t]*")
]
_OMP = re.compile(r"omp(?<!\womp)\b")
# The forms in a string and in parentheses are slow to search for, and need this.
_OTHER_OMP = re.compile(r"omp(?<!\womp)(?<!pragma omp)[ \t\\/]")
_C_ATTRIBUTE = re.compile(r"omp(?<!\womp)\s*::?\s*(?:directive|sequence)\b")
_FORTRAN_SENTINEL = re.compile(r"^(?:[ \t]*!|[c*])\$omp", re.IGNORECASE | re.MULTILINE)
_WORD = re.compile(r"\w+")


def mentions_loop_directive(file: SourceFile) -> bool:
    text = file.text
    if file.language in ("fortran-free", "fortran-fixed"):
        return _FORTRAN_SENTINEL.search(text) is not None
    if file.language not in C_FAMILY and file.language != "opencl":
        return False
    if "unroll_hint" in text:
        return True
    if not _OMP.search(text):
        return False
    return _has_directive(text) and _has_directive(file.code)


def _has_directive(text: str) -> bool:
    if _C_ATTRIBUTE.search(text):
        return True
    forms = _C_DIRECTIVES if _OTHER_OMP.search(text) else _C_DIRECTIVES[:1]
    return any(_may_take_loops(words) for form in forms for words in form.findall(text))


def _may_take_loops(directive: str) -> bool:
    """An unknown word may be a macro or a misspelling, and so is worth a parse."""
    known = grammar()
    for word in _WORD.findall(directive):
        if word in known.takes_loops:
            return True
        if word not in known.leaves:
            is_known = word in known.other_directives or word in known.clause_names
            return not is_known and word not in ("data", "enter", "exit", "update")
    return False

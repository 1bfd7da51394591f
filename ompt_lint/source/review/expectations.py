"""The messages that clang's tests expect, and how well one fits a diagnostic's text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from ompt_lint.source.review.conventions import profile
from ompt_lint.source.review.tablegen import Diagnostic, tree_diagnostics
from ompt_lint.source.workspace import Workspace

Phrase = tuple[str, ...]
_VERIFIED = re.compile(
    r"[\w-]+-(?:error|warning|note|remark)[^{\n]*\{\{((?:\{\{[^}]*+\}\}|.)*?)\}\}(?!\})"
)
_FILECHECKED = re.compile(r"\b(?:error|warning|note|remark): (.*)")
# A check line of plain words; one with `%` or `@` matches generated code.
_CHECK_LINE = re.compile(r"(?m)^\W*(?!RUN)[A-Z][\w-]*: ([^%@\n]*[a-z]{3} [a-z]{3}[^%@\n]*)$")
_ARGUMENT = re.compile(r"\{\{[^ }]*\}\}|%[a-z_]*(?:<\w*>)?[{\d]|\}[\d,]*")
_QUOTED = re.compile(r"(?<!\w)'[^']*'")
_MIN_SHARE = 0.75
_MOST_DIAGNOSTICS = 20_000


def verified_messages(text: str) -> Iterator[tuple[int, str]]:
    """The offset and text of each `expected-error {{...}}` and its like."""
    return ((match.start(), match[1]) for match in _VERIFIED.finditer(text))


def _expected_in_tests(workspace: Workspace, root: Path) -> frozenset[str]:
    messages: set[str] = set()
    for file in filter(None, map(workspace.find, workspace.walk(root / profile()["tests_folder"]))):
        messages.update(_CHECK_LINE.findall(file.text))
        lines = (line for line in file.lines if re.search("error|warning|note|remark", line))
        for line in lines:
            messages.update(_VERIFIED.findall(line), _FILECHECKED.findall(line))
    return frozenset(messages)


def is_tested(workspace: Workspace, root: Path, diagnostic: Diagnostic) -> bool:
    """Either way round, since unquoted arguments add words to an expectation."""
    text, index = diagnostic.text, workspace.memo(_expectations_by_phrase, root)
    near = (each for phrase in _phrases(text) for each in index.get(phrase, ()))
    return any(max(_share(each, text), _share(text, each)) >= _MIN_SHARE for each in near)


def likeliest(workspace: Workspace, root: Path, expectation: str) -> list[Diagnostic]:
    """The diagnostics that an expectation fits best, if it fits any."""
    known, phrases = workspace.memo(tree_diagnostics, root, keep=True), _phrases(expectation)
    near = (each for each in known.values() if phrases & _phrases(each.text))
    scores = {each: _share(expectation, each.text) for each in near}
    top = max([_MIN_SHARE, *scores.values()])
    return [each for each, score in scores.items() if score == top]


def _expectations_by_phrase(workspace: Workspace, root: Path) -> dict[Phrase, list[str]]:
    index: dict[Phrase, list[str]] = {}
    for message in workspace.memo(_expected_in_tests, root, keep=True):
        for phrase in _phrases(message):
            index.setdefault(phrase, []).append(message)
    return index


def _words(message: str) -> list[str]:
    """Without arguments, which a format string and an expectation spell differently."""
    plain = _ARGUMENT.sub(" ", message)
    return re.findall(r"[a-z_+]+", _QUOTED.sub(" ", plain).lower()) or plain.lower().split()


def _share(expectation: str, diagnostic: str) -> float:
    """A test may expect just a part of a message, so this is the part of its words that fit."""
    expected, known = _words(expectation), set(_words(diagnostic))
    return sum(word in known for word in expected) / max(len(expected), 1)


@lru_cache(_MOST_DIAGNOSTICS)
def _phrases(message: str) -> set[Phrase]:
    """Only messages that have two adjacent words in common are compared."""
    found = _words(message)
    return {*pairwise(found)} or {tuple(found)}

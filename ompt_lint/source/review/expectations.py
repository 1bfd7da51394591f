"""The messages that clang's tests expect, and how well one fits a diagnostic's text."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Generic, TypeVar

from ompt_lint.source.review.conventions import profile
from ompt_lint.source.workspace import Workspace

T = TypeVar("T")
_VERIFIED = re.compile(
    r"[\w-]+-(?:error|warning|note|remark)[^{\n]*\{\{((?:\{\{[^}]*+\}\}|.)*?)\}\}(?!\})"
)
_FILECHECKED = re.compile(r"\b(?:error|warning|note|remark): (.*)")
# A check line of plain words; one with `%` or `@` matches generated code.
_CHECK_LINE = re.compile(r"(?m)^\W*(?!RUN)[A-Z][\w-]*: ([^%@\n]*[a-z]{3} [a-z]{3}[^%@\n]*)$")
_ARGUMENT = re.compile(r"\{\{[^ }]*\}\}|%[a-z_]*(?:<\w*>)?[{\d]|\}[\d,]*")
_QUOTED = re.compile(r"(?<!\w)'[^']*'")
MIN_SHARE = 0.75


def verified_messages(text: str) -> Iterator[tuple[int, str]]:
    """The offset and text of each `expected-error {{...}}` and its like."""
    return ((match.start(), match[1]) for match in _VERIFIED.finditer(text))


def expected_in_tests(workspace: Workspace, root: Path) -> frozenset[str]:
    messages: set[str] = set()
    for file in filter(None, map(workspace.find, workspace.walk(root / profile()["tests_folder"]))):
        messages.update(_CHECK_LINE.findall(file.text))
        lines = (line for line in file.lines if re.search("error|warning|note|remark", line))
        for line in lines:
            messages.update(_VERIFIED.findall(line), _FILECHECKED.findall(line))
    return frozenset(messages)


def words(message: str) -> list[str]:
    """Without arguments, which a format string and an expectation spell differently."""
    plain = _ARGUMENT.sub(" ", message)
    return re.findall(r"[a-z_+]+", _QUOTED.sub(" ", plain).lower()) or plain.lower().split()


def share(expectation: str, diagnostic: str) -> float:
    """A test may expect just a part of a message, so this is the part of its words that fit."""
    expected, known = words(expectation), set(words(diagnostic))
    return sum(word in known for word in expected) / max(len(expected), 1)


def may_expect(expectation: str, diagnostic: str) -> bool:
    """Either way round, since unquoted arguments add words to an expectation."""
    return max(share(expectation, diagnostic), share(diagnostic, expectation)) >= MIN_SHARE


class PhraseIndex(Generic[T]):
    """Finds the entries that have two adjacent words in common with a message."""

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self._entries: dict[tuple[str, ...], list[T]] = {}
        for message, entry in entries:
            for phrase in _phrases(message):
                self._entries.setdefault(phrase, []).append(entry)

    def near(self, message: str) -> Iterator[T]:
        for phrase in _phrases(message):
            yield from self._entries.get(phrase, ())


def _phrases(message: str) -> set[tuple[str, ...]]:
    found = words(message)
    return {*pairwise(found)} or {tuple(found)}

"""Tests many words at once. Files and functions have mostly the same ones, so answers are kept."""

import re
from collections.abc import Callable, Set
from functools import cache

_MAX_KEPT = 1 << 16


class Sieve:
    """Calling it gives those of the texts that pass the test."""

    def __init__(self, test: Callable[[str], object]) -> None:
        self._test = test
        self._known: tuple[set[str], set[str]] = set(), set()

    def __call__(self, texts: Set[str]) -> set[str]:
        if len(self._known[0]) > _MAX_KEPT:
            self._known = set(), set()  # As one, since another thread may be using them.
        tested, passed = self._known
        if not tested.issuperset(texts):
            new = texts - tested
            passed.update(filter(self._test, new))
            tested.update(new)
        return passed.intersection(texts)


@cache
def matching(pattern: str) -> Sieve:
    return Sieve(re.compile(pattern).fullmatch)


@cache
def containing(pattern: str) -> Sieve:
    return Sieve(re.compile(pattern).search)

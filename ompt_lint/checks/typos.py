"""Tells a slip of the keyboard from a name that we merely do not know."""

from collections.abc import Iterable
from itertools import zip_longest


def mistyped(word: str, known: Iterable[str]) -> str | None:
    """A known name that is one added, dropped, changed or swapped letter away."""
    alike = (name for name in known if abs(len(name) - len(word)) <= 1)
    return min((name for name in alike if _one_slip_apart(word, name)), default=None)


def _one_slip_apart(one: str, other: str) -> bool:
    pairs = enumerate(zip_longest(one, other))
    start = next((index for index, (ours, theirs) in pairs if ours != theirs), 0)
    one, other = one[start:], other[start:]
    if one == other or any(rest[:1].isdigit() for rest in (one, other)):
        return False
    swapped = one[1:2] + one[:1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])

"""The one error that users are meant to read."""

from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from os import PathLike


class InputError(Exception):
    """The job cannot be done with this input. The CLI prints it and exits with 2."""

    def __init__(
        self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause, path, line)
        self.cause = cause
        self.path = None if path is None else str(path)
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.cause}" if place else self.cause


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known word that `word` most likely misspells."""
    matches = get_close_matches(word, sorted(known), 3, cutoff)
    return next((match for match in matches if _ends_resemble(word, match)), None)


def _ends_resemble(word: str, match: str) -> bool:
    """A shared prefix such as ompt_callback_ makes any two names look close."""
    breaks = [index + 1 for index, character in enumerate(word) if character in "_/"]
    stem = max((end for end in breaks if match.startswith(word[:end])), default=0)
    return SequenceMatcher(None, word[stem:], match[stem:]).ratio() >= 0.5


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause to append to a message, or nothing when no known word is close."""
    match = nearest(word, known)
    return f"; did you mean '{match}'?" if match else ""

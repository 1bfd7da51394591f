"""A source file as text."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from io import FileIO
from itertools import accumulate
from pathlib import Path
from stat import S_ISREG

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Edit
from ompt_lint.languages import language_of
from ompt_lint.source.c.text import without_comments
from ompt_lint.source.sieve import Sieve

MAX_SOURCE_BYTES = 8 << 20
SUPPRESSION_MARK = "ompt-lint:"

_OMPT_NAME = re.compile("ompt_(?<![pP]rompt_)")
_OMPT_MACRO = re.compile("OMPT_(?<!PROMPT_)")
_STRAY_BYTE = "[\udc80-\udcff]"  # Slow to compile, and seldom needed.


def mentions_ompt(text: str) -> bool:
    """Whether it has an OMPT name or macro; prompt_user is none."""
    return has_ompt_name(text) or ("OMPT_" in text and bool(_OMPT_MACRO.search(text)))


ompt_words = Sieve(mentions_ompt)


def has_ompt_name(text: str) -> bool:
    return "ompt_" in text and bool(_OMPT_NAME.search(text))


def digest_of(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def as_text(decoded: str) -> str:
    """One mark per byte that is not UTF-8 keeps columns true when a fix is written back."""
    return decoded if decoded.isascii() else re.sub(_STRAY_BYTE, "\ufffd", decoded.lstrip("\ufeff"))


def decoded_text(content: bytes) -> str:
    """Without a BOM, and with LF for every line end."""
    text = content.decode("utf-8-sig", "surrogateescape")
    return as_text(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)


@dataclass(frozen=True)
class SourceFile:
    """`path` is absolute. `text` has no BOM, and its lines end in LF."""

    path: Path
    text: str

    @classmethod
    def read(cls, path: Path) -> "SourceFile":
        try:
            status = path.stat()
            if not S_ISREG(status.st_mode):
                raise InputError("not a regular file", path)
            if status.st_size > MAX_SOURCE_BYTES:
                raise InputError(f"larger than the limit of {MAX_SOURCE_BYTES >> 20} MiB", path)
            with FileIO(path) as stream:
                text = decoded_text(stream.readall())
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", path) from error
        if "\0" in text:
            raise InputError("holds NUL bytes: it is binary, or UTF-16 instead of UTF-8", path)
        return cls(path, text)

    @cached_property
    def language(self) -> str | None:
        return language_of(self.path)

    @cached_property
    def digest(self) -> str:
        return digest_of(self.text)

    @cached_property
    def mentions_ompt(self) -> bool:
        return mentions_ompt(self.text)

    @cached_property
    def code(self) -> str:
        """The text of a C or C++ file with a blank for each comment."""
        return without_comments(self.text)

    def has(self, word: str) -> bool:
        """Whether the text has it. Many files ask a large header about the same names."""
        if word not in self._words_asked:
            self._words_asked[word] = word in self.text
        return self._words_asked[word]

    @cached_property
    def _words_asked(self) -> dict[str, bool]:
        return {}

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.lines[:-1]])]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an index into `text`."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def offset(self, line: int, column: int = 1) -> int:
        return self._line_starts[line - 1] + column - 1

    def edit(self, start: int, end: int, text: str) -> Edit:
        """An edit that replaces `self.text[start:end]`."""
        return Edit(*self.position(start), *self.position(end), text)

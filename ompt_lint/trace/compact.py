"""The layout of a compact trace, the `.ompt` file that the recorder writes.

A preamble is followed by the table of layouts, as JSON, and then by records. The table names each
record's fields and their codecs, so a file stays readable when a later release adds records.
`execute/c/log.c` declares the same preamble.
"""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from struct import Struct
from typing import BinaryIO, NamedTuple, Self

from ompt_lint.errors import InputError
from ompt_lint.trace.events import Field, declared_fields, event_fields, recording

SUFFIX = ".ompt"
MAGIC = b"\x89OMPT\r\n\x1a"
VERSION = 1
WORD = 8
# A record starts with its type, its size in words (24 bits), its thread and its time.
RECORD_START = "=4xIQ"
PADDING, UNFINISHED = 254, 255
# In place of an errno, as the cause of a loss.
AT_LIMIT = -1
_PREAMBLE = Struct("=8sIIQQQ4i8xQQQ40x")


class Preamble(NamedTuple):
    """`end` is where the next record would go, and `lost_from` where the first lost one would.

    `record` fills in how the process ended: `ended` is an index into ENDINGS, with `ending` as its
    value. Notes are the records that describe the process; each names the one before it.
    The `omitted` parts and events are repeats that `--limit` took out.
    """

    magic: bytes
    version: int
    table_bytes: int
    last_note: int
    allocated: int
    lost_from: int
    lost_errno: int
    finalized: int
    ended: int
    ending: int
    end: int
    omitted_parts: int
    omitted_events: int

    @classmethod
    def read(cls, stream: BinaryIO) -> Self:
        stream.seek(0)
        data = stream.read(_PREAMBLE.size)
        if not MAGIC.startswith(data[: len(MAGIC)]):
            raise InputError("not a trace, or one that was copied as text and so damaged")
        if len(data) < _PREAMBLE.size:
            raise InputError("the trace is cut short before its first event")
        preamble = cls(*_PREAMBLE.unpack(data))
        if preamble.version != VERSION:
            cause = (
                f"compact trace version {preamble.version}; this release reads version {VERSION}"
            )
            raise InputError(cause)
        return preamble

    @property
    def first_record(self) -> int:
        return _PREAMBLE.size + aligned(self.table_bytes)

    @property
    def loss(self) -> str:
        """Why events were lost."""
        if self.lost_errno == AT_LIMIT:
            return "the limit was reached by events that are not whole repeats of regions"
        return os.strerror(self.lost_errno)

    @property
    def used(self) -> int:
        """A kill may come between taking a place for a record and making room for it."""
        return min(self.end, self.allocated, self.lost_from or self.end)


ENDINGS = (None, "status", "signal", "timeout", "replaced")


def aligned(size: int) -> int:
    return -(-size // WORD) * WORD


def close_trace(path: Path, how: str | None, value: int = 0) -> None:
    """Notes how the process ended, and gives back the room that it did not use."""
    with path.open("rb+") as stream:
        preamble = Preamble.read(stream)._replace(ended=ENDINGS.index(how), ending=value)
        os.pwrite(stream.fileno(), _PREAMBLE.pack(*preamble), 0)
        stream.truncate(preamble.used)


@dataclass(frozen=True)
class Layout:
    """If any field is optional, a mask of the absent ones comes before the fields."""

    name: str
    fields: tuple[Field, ...]
    is_note: bool = False

    @property
    def has_mask(self) -> bool:
        return any(field.optional for field in self.fields)


@cache
def layouts() -> tuple[Layout, ...]:
    """What this release's recorder writes. A record's type is its place here, counted from 1."""
    notes = (
        Layout(name, tuple(declared_fields({"previous": "unsigned", **members}).values()), True)
        for name, members in recording()["notes"].items()
    )
    events = (Layout(name, tuple(fields.values())) for name, fields in event_fields().items())
    return (*notes, *events)


def table_text() -> str:
    table = [
        [each.name, each.is_note, [[f.name, f.codec.name, f.enum, f.optional] for f in each.fields]]
        for each in layouts()
    ]
    return json.dumps(table, separators=(",", ":"))

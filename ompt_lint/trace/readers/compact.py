"""Reads the compact traces that the recorder writes."""

import json
import os
import struct
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any, BinaryIO

from ompt_lint.errors import InputError
from ompt_lint.interrupts import signal_name
from ompt_lint.trace.codecs import CODECS, NULL_LENGTH, Tail, names_table
from ompt_lint.trace.compact import (
    ENDINGS,
    PADDING,
    RECORD_START,
    UNFINISHED,
    WORD,
    Layout,
    Preamble,
    aligned,
)
from ompt_lint.trace.events import Event, Field, Header, event_fields
from ompt_lint.trace.modules import Module

Decoder = Callable[[bytes, int, int], Event]
_FIRST_BLOCK_BYTES, _BLOCK_BYTES = 1 << 16, 1 << 21
_MOST_KINDS = 10_000
_DAMAGE = (ValueError, TypeError, LookupError, struct.error, OverflowError, RecursionError)


def read(stream: BinaryIO) -> tuple[Header, Iterator[Event]]:
    """An event's `line` is the one that it has in the same trace as JSON Lines."""
    preamble = Preamble.read(stream)
    size = os.fstat(stream.fileno()).st_size
    if size < max(preamble.used, preamble.first_record):
        raise InputError(f"the trace is cut short: it has {size} of {preamble.used} bytes")
    try:
        decoders = _decoders(stream.read(preamble.table_bytes))
        header = _header(_notes(stream, preamble, decoders), preamble)
    except _DAMAGE as error:
        raise InputError("the trace is damaged: its header cannot be read") from error
    return header, CompactEvents(stream, preamble, decoders)


class _Decoders(dict[int, Decoder]):
    """Each is compiled when first needed, since a short trace has few kinds of record."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self.layouts = dict(enumerate(layouts, 1))
        notes = (number for number, layout in self.layouts.items() if layout.is_note)
        self.no_event = frozenset({PADDING, UNFINISHED, *notes})

    def least_bytes(self, number: int) -> int:
        """Raises what decoding a record of this type would."""
        self[number]
        return _fixed_part(self.layouts[number]).size

    def __missing__(self, number: int) -> Decoder:
        layout = self.layouts[number]
        if not layout.is_note:
            _check_known(layout)
        decoder = self[number] = _compile(layout)
        return decoder


@lru_cache(maxsize=4)
def _decoders(table: bytes) -> _Decoders:
    return _Decoders(
        [
            Layout(str(name), tuple(_field(*field) for field in fields), bool(is_note))
            for name, is_note, fields in json.loads(table)
        ]
    )


def _field(name: str, codec: str, enum: str | None, optional: bool) -> Field:
    return Field(str(name), CODECS[codec].kind, enum, CODECS[codec], optional)


def _check_known(layout: Layout) -> None:
    """Monitors count on an event's fields having the kinds that this release gives them."""
    if layout.name not in event_fields():
        raise InputError(f"unknown event '{layout.name}'; a later release wrote this trace")
    stored, declared = {field.name: field for field in layout.fields}, event_fields()[layout.name]
    # A release may add a field, and none renames one.
    is_renamed = bool(stored.keys() - declared.keys())
    for name, field in declared.items():
        other = stored.get(name)
        if other:
            is_alike = (other.codec, other.enum) == (field.codec, field.enum)
            is_usable = is_alike and (field.optional or not other.optional)
        else:
            is_usable = not field.required and not is_renamed
        if not is_usable:
            cause = f"{layout.name} lacks '{name}' as {field.codec.json_wording}"
            raise InputError(f"the trace's table is damaged, or from a later release: {cause}")


def _fixed_part(layout: Layout) -> struct.Struct:
    mask = "I" if layout.has_mask else ""
    return struct.Struct(RECORD_START + mask + "".join(each.codec.code for each in layout.fields))


def _compile(layout: Layout) -> Decoder:
    """Straight-line code is three times as fast as a loop over the fields.

    Names come from the file, so they enter the code only through `repr`.
    """
    values = [f"v{index}" for index in range(len(layout.fields))]
    fixed = _fixed_part(layout)
    scope: dict[str, Any] = {"unpack": fixed.unpack_from, "tail": _tail}
    code = [
        f"{', '.join(['thread', 'time', *['mask'] * layout.has_mask, *values])} = unpack(data, at)"
    ]
    if any(field.codec.tail for field in layout.fields):
        code.append(f"at += {aligned(fixed.size)}")
    entries, optional = [], []
    for index, (field, value) in enumerate(zip(layout.fields, values, strict=True)):
        if field.enum:
            scope[f"names{index}"] = names_table(field.codec, field.enum)
        if field.codec.tail:
            scope[f"tail{index}"] = field.codec.tail
            code.append(f"{value}, at = tail(tail{index}, data, at, {value})")
        decoded = field.codec.decode.format(value, f"names{index}")
        if field.optional:
            optional.append(f"if not mask & {1 << index}: event[{field.name!r}] = {decoded}")
        else:
            entries.append(f"{field.name!r}: {decoded}")
    start = f"'event': {layout.name!r}, 'thread': thread, 'time': time, 'line': line"
    code += [f"event = {{{', '.join([start, *entries])}}}", *optional, "return event"]
    exec("\n ".join(["def decode(data, at, line):", *code]), scope)
    decoder: Decoder = scope["decode"]
    return decoder


def _tail(tail: Tail, data: bytes, at: int, count: int) -> tuple[Any, int]:
    if count == NULL_LENGTH:
        return None, at
    size = count * tail.item_bytes
    return tail.decode(data[at : at + size]), at + aligned(size)


def _notes(stream: BinaryIO, preamble: Preamble, decoders: _Decoders) -> list[Event]:
    notes: list[Event] = []
    seen = set()
    place = preamble.last_note
    while place and place not in seen:
        seen.add(place)
        stream.seek(place)
        (start,) = struct.unpack("=I", stream.read(4))
        stream.seek(place)
        notes.append(decoders[start & 255](stream.read((start >> 8) * WORD), 0, 1))
        place = notes[-1]["previous"]
    return notes[::-1]


def _header(notes: Sequence[Event], preamble: Preamble) -> Header:
    def contents(kind: str) -> Iterator[dict[str, Any]]:
        own = ("event", "thread", "time", "line", "previous")
        chosen = (note for note in notes if note["event"] == kind)
        return ({key: value for key, value in note.items() if key not in own} for note in chosen)

    callbacks = {note["callback"]: note["answer"] for note in contents("registered")}
    modules = tuple(dict.fromkeys(Module(**note) for note in contents("module")))
    chains = tuple(tuple(note["addresses"]) for note in contents("call_chain"))
    about = next(contents("process"), {})
    if preamble.omitted_parts:
        about |= {
            "omitted_parts": preamble.omitted_parts,
            "omitted_events": preamble.omitted_events,
        }
    return Header(callbacks, about=about, modules=modules, call_chains=chains)


class CompactEvents(Iterator[Event]):
    """Before reading, a caller may set `sift`. It hears of each block: its bytes, where its events
    start in words of four bytes, and the first one's line. It gives the numbers of those to decode.
    """

    def __init__(self, stream: BinaryIO, preamble: Preamble, decoders: _Decoders) -> None:
        self.sift: Callable[[bytes, list[int], int], Iterable[int] | None] | None = None
        self.layouts, self.size, self.place = decoders.layouts, preamble.used, preamble.first_record
        self._stream, self._preamble, self._decoders = stream, preamble, decoders
        # By a record's first word: its length in such words, which is negative if it is no event.
        self._lengths: dict[int, int] = {}
        self._events = self._read()

    def __iter__(self) -> Iterator[Event]:
        return self._events

    def __next__(self) -> Event:
        return next(self._events)

    def has_had(self, name: str) -> bool:
        """Whether the blocks so far had such an event."""
        kinds = (head & 255 for head, length in self._lengths.items() if length > 0)
        return any(self.layouts[kind].name == name for kind in kinds)

    def decode(self, data: bytes, start: int) -> Event:
        (head,) = struct.unpack_from("=I", data, start * 4)
        return self._decoders[head & 255](data, start * 4, 0)

    def _read(self) -> Iterator[Event]:
        decoders, line, preamble = self._decoders, 1, self._preamble
        try:
            for data, heads, starts in self._blocks():
                first = line + 1
                chosen = self.sift(data, starts, first) if self.sift and starts else None
                for number in range(len(starts)) if chosen is None else chosen:
                    line, start = first + number, starts[number]
                    yield decoders[heads[start] & 255](data, start * 4, line)
                line = first + len(starts) - 1
        except _DAMAGE as error:
            raise InputError("the trace is damaged here", line=line) from error
        except InputError as error:
            raise InputError(error.cause, line=line) from error
        if preamble.lost_from:
            yield _exit(line + 1, "lost", preamble.loss)
        elif 0 < preamble.ended < len(ENDINGS):
            how = str(ENDINGS[preamble.ended])
            value = signal_name(preamble.ending) if how == "signal" else preamble.ending
            yield _exit(line + 1, how, value)

    def _blocks(self) -> Iterator[tuple[bytes, Sequence[int], list[int]]]:
        """The first are short, so that later ones can be held to what those have shown."""
        usual = wanted = _FIRST_BLOCK_BYTES
        while self.place < self.size:
            data = os.pread(self._stream.fileno(), min(wanted, self.size - self.place), self.place)
            heads, starts, at = array("I", data), list[int](), 0
            size, length_of, add = len(heads), self._lengths.get, starts.append
            try:
                while at < size:
                    length = length_of(heads[at]) or self._length(heads[at])
                    if length > 0:
                        add(at)
                        at += length
                    else:
                        at -= length
            except (*_DAMAGE, InputError):
                yield data, heads, starts
                raise
            needed = 0
            if at > size:
                at -= abs(length)
                needed = abs(length) * 4
                del starts[len(starts) - (length > 0) :]
            if not at and len(data) < wanted:
                raise ValueError
            self.place += at * 4
            yield data, heads, starts
            usual = min(2 * usual, _BLOCK_BYTES)
            wanted = max(usual, needed)

    def _length(self, head: int) -> int:
        # A thread that was killed as it took its place leaves zeros.
        length = max(head >> 8, 1) * WORD // 4
        if not head or head & 255 in self._decoders.no_event:
            length = -length
        elif length * 4 < self._decoders.least_bytes(head & 255):
            raise ValueError
        if len(self._lengths) < _MOST_KINDS:
            self._lengths[head] = length
        return length


def _exit(line: int, how: str, value: object) -> Event:
    return {"event": "exit", "thread": 0, "line": line, how: value}

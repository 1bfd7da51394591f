"""Reads the compact traces that the recorder writes."""

import json
import os
import signal
import struct
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, BinaryIO

from ompt_lint.errors import InputError
from ompt_lint.trace.codecs import CODECS, NULL_LENGTH, Tail, names_table
from ompt_lint.trace.compact import (
    ENDINGS,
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
_BLOCK_BYTES = 1 << 18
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
        header = _header(_notes(stream, preamble, decoders))
    except _DAMAGE as error:
        raise InputError("the trace is damaged: its header cannot be read") from error
    return header, _events(stream, preamble, decoders)


def signal_name(number: int) -> str:
    known = number in signal.valid_signals() and number < signal.SIGRTMIN
    return signal.Signals(number).name if known else f"signal {number}"


class _Decoders(dict[int, Decoder]):
    """Each is compiled when first needed, since a short trace has few kinds of record."""

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self._layouts = dict(enumerate(layouts, 1))
        notes = (number for number, layout in self._layouts.items() if layout.is_note)
        self.no_event = frozenset({UNFINISHED, *notes})

    def __missing__(self, number: int) -> Decoder:
        layout = self._layouts[number]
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
    stored = {field.name: field for field in layout.fields}
    for name, field in event_fields()[layout.name].items():
        other = stored.get(name)
        if (other and other.kind != field.kind) or (
            field.required and (not other or other.optional)
        ):
            raise InputError(f"{layout.name} lacks '{name}' as {field.codec.json_wording}")


def _compile(layout: Layout) -> Decoder:
    """Straight-line code is three times as fast as a loop over the fields.

    Names come from the file, so they enter the code only through `repr`.
    """
    values = [f"v{index}" for index in range(len(layout.fields))]
    codes = "I" * layout.has_mask + "".join(field.codec.code for field in layout.fields)
    fixed = struct.Struct(RECORD_START + codes)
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


def _header(notes: Sequence[Event]) -> Header:
    def contents(kind: str) -> Iterator[dict[str, Any]]:
        own = ("event", "thread", "time", "line", "previous")
        chosen = (note for note in notes if note["event"] == kind)
        return ({key: value for key, value in note.items() if key not in own} for note in chosen)

    callbacks = {note["callback"]: note["answer"] for note in contents("registered")}
    modules = tuple(dict.fromkeys(Module(**note) for note in contents("module")))
    return Header(callbacks, about=next(contents("process"), {}), modules=modules)


def _events(stream: BinaryIO, preamble: Preamble, decoders: _Decoders) -> Iterator[Event]:
    place, line, wanted = preamble.first_record, 1, _BLOCK_BYTES
    used = preamble.used
    kinds: dict[int, tuple[Decoder | None, int]] = {}
    try:
        while place < used:
            data = os.pread(stream.fileno(), min(wanted, used - place), place)
            starts, at, size = array("I", data), 0, len(data)
            while at < size:
                try:
                    decode, length = kinds[starts[at >> 2]]
                except KeyError:
                    decode, length = _kind(starts[at >> 2], decoders, kinds)
                if (following := at + length) > size:
                    break
                if decode:
                    line += 1
                    yield decode(data, at, line)
                at = following
            if not at and size < wanted:
                raise ValueError
            place, wanted = place + at, _BLOCK_BYTES if at else following
    except _DAMAGE as error:
        raise InputError("the trace is damaged here", line=line) from error
    except InputError as error:
        raise InputError(error.cause, line=line) from error
    if preamble.lost_from:
        yield _exit(line + 1, "lost", os.strerror(preamble.lost_errno))
    elif 0 < preamble.ended < len(ENDINGS):
        how = str(ENDINGS[preamble.ended])
        yield _exit(
            line + 1, how, signal_name(preamble.ending) if how == "signal" else preamble.ending
        )


def _kind(
    start: int, decoders: _Decoders, kinds: dict[int, tuple[Decoder | None, int]]
) -> tuple[Decoder | None, int]:
    """The decoder and the length of the records that start with this word."""
    # A thread that was killed as it took its place leaves zeros.
    is_event = start and start & 255 not in decoders.no_event
    kind = decoders[start & 255] if is_event else None, max(start >> 8, 1) * WORD
    if len(kinds) < _MOST_KINDS:
        kinds[start] = kind
    return kind


def _exit(line: int, how: str, value: object) -> Event:
    return {"event": "exit", "thread": 0, "line": line, how: value}

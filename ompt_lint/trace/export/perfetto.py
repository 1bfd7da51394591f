"""Writes Perfetto's protobuf trace format, as track events.

The wire format is put together here from kept pieces, because building a message object for each
event takes several times as long. The tests parse the result with Perfetto's own schema.
"""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from struct import Struct
from typing import Any, BinaryIO

from ompt_lint.trace.symbols import Place

# The numbers of the fields, by message.
_TRACE_PACKET = 1
_TIMESTAMP, _SEQUENCE, _TRACK_EVENT, _INTERNED, _FLAGS, _TRACK = 8, 10, 11, 12, 13, 60
_ANNOTATION, _TYPE, _NAME_IID, _TRACK_UUID, _LOCATION_IID, _FLOW, _FLOW_END = (
    4,
    9,
    10,
    11,
    34,
    47,
    48,
)
_EVENT_NAMES, _ANNOTATION_NAMES, _LOCATIONS = 2, 3, 4
_UUID, _NAME, _PROCESS, _THREAD, _PARENT = 1, 2, 3, 4, 5
_STATE_CLEARED, _NEEDS_STATE = 1, 2
BEGINS, ENDS, INSTANT = 1, 2, 3

_FIRST_LANE = 1 << 70  # Above any thread's number.
_GROUP = 14
_ALL_BITS = (1 << 64) - 1
# Keeps the arrows of processes apart, whatever ids their tasks have.
_SCATTER = 0x9E3779B97F4A7C15
_SHORT = [bytes([n] if n < 128 else [n & 127 | 128, n >> 7]) for n in range(1 << _GROUP)]
_CONTINUED = [bytes([n & 127 | 128, n >> 7 | 128]) for n in range(1 << _GROUP)]
_fixed64 = Struct("<Q").pack


def _varint(value: int) -> bytes:
    low = b""
    value &= _ALL_BITS
    while value > 16383:
        low += _CONTINUED[value & 16383]
        value >>= _GROUP
    return low + _SHORT[value]


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    data = value.encode(errors="replace") if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _message(number: int, fields: Mapping[int, int | str | bytes | None]) -> bytes:
    given = (_field(key, value) for key, value in fields.items() if value is not None)
    return _field(number, b"".join(given))


def flows(starting: Sequence[int] = (), ending: Sequence[int] = ()) -> bytes:
    """A detail for a begin or an instant: arrows that leave it, and arrows that end at it."""
    return b"".join(
        [_FLOW_TAG + _fixed64(n) for n in starting] + [_FLOW_END_TAG + _fixed64(n) for n in ending]
    )


_FLOW_TAG, _FLOW_END_TAG = _varint(_FLOW << 3 | 1), _varint(_FLOW_END << 3 | 1)


class Interned(dict[object, bytes]):
    """Numbers each name or address. An event holds the number, and the file the rest, once."""

    def __init__(self, field: int) -> None:
        self._field = field

    def __missing__(self, key: object) -> bytes:
        reference = self[key] = _field(self._field, len(self) + 1)
        return reference


def _title(name: object, places: Mapping[int, Place]) -> str:
    """A name that comes with an address gets its function and line."""
    words, address = name if isinstance(name, tuple) else (name, None)
    place = places.get(address) if address else None
    if not place or not place.function:
        return str(words)
    function = place.function.partition("(")[0] or place.function
    return f"{words} in {function}:{place.line}" if place.line else f"{words} in {function}"


class ProcessWriter:
    """One traced process. Events wait in `spool` until the tables that they refer to are known.

    A slice's details are pieces of its message: `names[…]`, `locations[…]`, `annotation`, `flows`.
    """

    def __init__(self, spool: BinaryIO, ids: Iterator[int], title: str) -> None:
        self.names, self.locations = Interned(_NAME_IID), Interned(_LOCATION_IID)
        self._annotation_names = Interned(1)
        self._spool, self._ids, self._title = spool, ids, title
        self._pid = next(ids)
        self._threads: dict[int, tuple[int, str]] = {}
        self._lanes: dict[int, tuple[int, int]] = {}
        self._heads: dict[tuple[int, int, int], bytes] = {}
        self._epoch, self._epoch_bytes = 0, b"\x80" * 6 + b"\0"
        self._sequence = _field(_SEQUENCE, self._pid) + _field(_FLAGS, _NEEDS_STATE)
        self._flow_ids = count(self._pid << 40)

    def flow_of(self, task: Any) -> Any:
        """The arrow from a task's creation to its start. It takes an id, or an array of them."""
        return (task ^ self._pid * _SCATTER & _ALL_BITS) & _ALL_BITS

    def new_flow(self) -> int:
        return next(self._flow_ids)

    def name_thread(self, thread: int, name: str) -> None:
        self._threads[thread] = self._track(thread), name

    def new_lane(self, thread: int) -> int:
        """A further track under the thread's. `write` takes the result in place of a thread."""
        lane = _FIRST_LANE + len(self._lanes)
        self._lanes[lane] = next(self._ids), self._track(thread)
        return lane

    def annotation(self, name: str, value: int | str) -> bytes:
        if isinstance(value, int):
            body = (
                self._annotation_names[name] + (b"\x20" if value < 0 else b"\x18") + _varint(value)
            )
            return b"\x22" + _SHORT[len(body)] + body
        return _field(_ANNOTATION, self._annotation_names[name] + _field(6, value))

    def write(self, kind: int, thread: int, time: int, details: bytes = b"") -> None:
        """Of `kind` BEGINS, ENDS or INSTANT."""
        try:
            head = self._heads[kind, thread, len(details)]
        except KeyError:
            head = self._heads[kind, thread, len(details)] = self._head(kind, thread, len(details))
        # The time is a varint of fixed length, so that the head knows the packet's.
        if time >> _GROUP != self._epoch:
            self._epoch = time >> _GROUP
            groups = (_CONTINUED[time >> shift & 16383] for shift in (14, 28, 42))
            self._epoch_bytes = b"".join(groups) + _SHORT[time >> 56 & 127]
        self._spool.write(
            b"".join((head, details, b"\x40", _CONTINUED[time & 16383], self._epoch_bytes))
        )

    def blank(self, kind: int, thread: int, details: bytes) -> bytes:
        """A whole packet. Its last nine bytes are for the time, as a varint of that length."""
        return self._head(kind, thread, len(details)) + details + b"\x40" + bytes(9)

    def write_packets(self, packets: bytes) -> None:
        self._spool.write(packets)

    def finish(self, stream: BinaryIO, places: Mapping[int, Place]) -> None:
        stream.writelines(self._preface(places))
        self._spool.seek(0)
        shutil.copyfileobj(self._spool, stream)

    def _track(self, thread: int) -> int:
        if thread in self._lanes:
            return self._lanes[thread][0]
        if thread not in self._threads:
            self._threads[thread] = next(self._ids), f"thread {thread}"
        return self._threads[thread][0]

    def _head(self, kind: int, thread: int, details_bytes: int) -> bytes:
        """A packet up to its event's details, which the timestamp then follows."""
        event = (
            _field(_TYPE, kind) + _field(_TRACK_UUID, self._track(thread)) + bytes(details_bytes)
        )
        rest = _field(_TIMESTAMP, 1 << 56)
        packet = _field(_TRACE_PACKET, self._sequence + _field(_TRACK_EVENT, event) + rest)
        return packet[: -details_bytes - len(rest)]

    def _preface(self, places: Mapping[int, Place]) -> Iterator[bytes]:
        titles = (_title(name, places) for name in self.names)
        tables = [
            _message(field, {1: iid, 2: str(name)})
            for field, names in (
                (_EVENT_NAMES, titles),
                (_ANNOTATION_NAMES, self._annotation_names),
            )
            for iid, name in enumerate(names, 1)
        ]
        for iid, address in enumerate(self.locations, 1):
            assert isinstance(address, int)
            place = places.get(address) or Place("", address)
            function = place.function or f"{place.offset:#x}"
            tables.append(
                _message(
                    _LOCATIONS, {1: iid, 2: place.file or place.module, 3: function, 4: place.line}
                )
            )
        yield _message(
            _TRACE_PACKET,
            {_SEQUENCE: self._pid, _FLAGS: _STATE_CLEARED, _INTERNED: b"".join(tables)},
        )
        tracks = {self._pid: _message(_PROCESS, {1: self._pid, 6: self._title})}
        for track, name in self._threads.values():
            tracks[track] = _message(_THREAD, {1: self._pid, 2: track, 5: name})
        for track, parent in self._lanes.values():
            tracks[track] = _field(_NAME, "further held locks") + _field(_PARENT, parent)
        for track, owner in tracks.items():
            yield _message(
                _TRACE_PACKET, {_SEQUENCE: self._pid, _TRACK: _field(_UUID, track) + owner}
            )

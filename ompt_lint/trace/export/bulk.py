"""Draws the tasks that repeat an accepted one, all of a block's at once.

They give the slices that the timeline would. Perfetto sorts packets by time, and keeps the file's
order where times are equal. That is only within one event, so it is enough to write what ends
before the block's other events, and what begins after them, outermost first.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from ompt_lint.trace.export.perfetto import BEGINS, ENDS, INSTANT, ProcessWriter, flows
from ompt_lint.trace.export.timeline import Timeline
from ompt_lint.trace.readers.compact import CompactEvents
from ompt_lint.trace.repeats import Column, Repeated, Role

# From the end of a packet: its time, that field's tag, an arrow, and a task's id.
_TIME_BYTES, _ARROW_BYTES, _ID_BYTES = 9, 8, 9


class Bulk:
    def __init__(self, events: CompactEvents, timeline: Timeline, writer: ProcessWriter) -> None:
        self._events, self._timeline, self._writer = events, timeline, writer
        self._beginnings: list[bytes] = []

    def flush(self) -> None:
        self._writer.write_packets(b"".join(self._beginnings))
        self._beginnings, self._timeline.only_drawn = [], ()

    def draw(self, block: Repeated | None) -> Iterable[int]:
        """Returns the switches to and from explicit tasks that the timeline draws."""
        self.flush()
        if not block:
            return ()
        roles, rows = block.roles, np.arange(len(block.roles))
        creations, starts, ends, opens, closes = (
            rows[roles == role]
            for role in (Role.CREATES, Role.STARTS, Role.COMPLETES, Role.OPENS, Role.CLOSES)
        )
        # In the order of their tasks, so that one index finds all three.
        creations, starts, ends = (e[np.argsort(block.tasks[e])] for e in (creations, starts, ends))
        # The event whose details a slice has: a task's creation, or a region's begin.
        source = rows.copy()
        source[starts] = creations
        around = _enclosing(roles)
        layers = list(_suspended(roles, around, starts))
        ended = np.concatenate([ends, closes, *(starts[tasks] for tasks, _ in layers)])
        self._writer.write_packets(b"".join(self._packets(block, ENDS, ended, None)))
        self._beginnings += self._packets(block, INSTANT, creations, creations)
        self._beginnings += self._packets(block, BEGINS, starts, creations, is_arrival=True)
        self._beginnings += self._packets(block, BEGINS, opens, opens)
        for tasks, slices in reversed(layers):
            self._beginnings += self._packets(block, BEGINS, ends[tasks], source[slices])
        return self._left_to_the_timeline(block, starts, ends, around[starts] < 0)

    def _left_to_the_timeline(
        self, block: Repeated, starts: Column, ends: Column, is_outermost: Column
    ) -> list[int]:
        hosts = block.running[starts]
        outer = np.unique(hosts[is_outermost])
        earlier = [each for each in outer.tolist() if self._timeline.is_explicit(each)]
        explicit = np.append(np.intersect1d(outer, block.created), np.array(earlier, np.uint64))
        suspends = is_outermost & np.isin(hosts, explicit)
        numbers = block.order[np.append(starts[suspends], ends[suspends])]
        self._timeline.only_drawn = set((numbers + block.first_line).tolist())
        return list(numbers.tolist())

    def _packets(
        self,
        block: Repeated,
        kind: int,
        at: Column,
        sources: Column | None,
        is_arrival: bool = False,
    ) -> Iterator[bytes]:
        """One at each of these events, with the details of its source."""
        keys = block.threads[at] + (0 if sources is None else block.forms[sources])
        order = np.argsort(keys)
        for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(at) else ():
            rows, details, arrow, names_task = at[group], b"", b"", False
            if sources is not None:
                event = self._events.decode(block.data, int(block.places[sources[group[0]]]))
                names_task = kind == BEGINS and event["event"] == "task_create"
                details = self._timeline.details(event, "task" if names_task else event["event"])
                details += self._writer.annotation("task_data", 1 << 56) if names_task else b""
                arrow = flows([0]) if kind == INSTANT else flows(ending=[0]) if is_arrival else b""
            blank = self._writer.blank(kind, int(block.threads[rows[0]]), details + arrow)
            packets = np.tile(np.frombuffer(blank, np.uint8), (len(rows), 1))
            packets[:, -_TIME_BYTES:] = _varints(block.times[rows] + self._timeline.origin)
            end = len(blank) - _TIME_BYTES - 1
            if arrow:
                arrows = self._writer.flow_of(block.tasks[rows]).astype("<u8")
                packets[:, end - _ARROW_BYTES : end] = arrows[:, None].view(np.uint8)
            if names_task and sources is not None:
                end -= len(arrow)
                packets[:, end - _ID_BYTES : end] = _varints(block.tasks[sources[group]])
            yield packets.tobytes()


def _varints(values: Column) -> Column:
    """Of nine bytes each."""
    groups = (values[:, None] >> np.arange(0, 63, 7, dtype=np.uint64)).astype(np.uint8)
    groups[:, :-1] |= 128
    groups[:, -1] &= 127
    return groups


def _enclosing(roles: Column) -> Column:
    """For each event that begins a task or a region, the one around it; -1 if that is no repeat."""
    begins = (roles == Role.STARTS) | (roles == Role.OPENS)
    levels = np.cumsum(begins.astype(int) - ((roles == Role.COMPLETES) | (roles == Role.CLOSES)))
    rows = np.flatnonzero(begins)
    keys = np.sort(levels[rows] * len(roles) + rows)
    outer = keys[np.searchsorted(keys, (levels[rows] - 1) * len(roles) + rows) - 1] % len(roles)
    around = np.full(len(roles), -1)
    around[rows] = np.where(levels[rows] > 1, outer, -1)
    return around


def _suspended(roles: Column, around: Column, starts: Column) -> Iterator[tuple[Column, Column]]:
    """Innermost first, the slices that stop while a task runs: which tasks, and their begins."""
    tasks = np.flatnonzero(around[starts] >= 0)
    slices = around[starts[tasks]]
    while len(tasks):
        yield tasks, slices
        is_region = roles[slices] == Role.OPENS
        tasks, slices = tasks[is_region], around[slices[is_region]]

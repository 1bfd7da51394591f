"""Spares the monitors the tasks that repeat an accepted one, and counts what a trace holds."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from operator import itemgetter
from typing import TYPE_CHECKING

from ompt_lint.findings.finding import Extent
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.readers.compact import CompactEvents
from ompt_lint.trace.state.switches import TASK_CALLBACKS
from ompt_lint.trace.violations import Violation

if TYPE_CHECKING:
    from ompt_lint.trace.repeats import Repeated, Repeats

Progress = Callable[[int, int], None]
# Below this, importing numpy costs more than it saves.
_BYTES_WORTH_SIFTING = 1 << 21


class Sifter:
    """`on_progress` hears how many bytes have been read, and of how many.

    `on_repeats` may be set. It hears of each block's repeats first, and gives the numbers of those
    events that it wants all the same.
    """

    def __init__(self, header: Header, events: Iterator[Event], on_progress: Progress) -> None:
        self.on_repeats: Callable[[Repeated | None], Iterable[int]] = lambda repeated: ()
        self._header, self._on_progress = header, on_progress
        self._repeats: Repeats | None = None
        self._source, self._repeat_count, self._counter = events, 0, count()
        self.finds_repeats = False
        if isinstance(events, CompactEvents):
            events.sift = self._sift
            is_long = events.size > _BYTES_WORTH_SIFTING
            self.finds_repeats = is_long and header.always(*TASK_CALLBACKS)

    def events(self) -> Iterator[Event]:
        return map(itemgetter(0), zip(self._source, self._counter, strict=False))

    def note(self, violation: Violation) -> None:
        if self._repeats:
            self._repeats.refuse(violation.line)

    def extent(self, path: str) -> Extent:
        """Ask once, after the events."""
        omitted = (self._header.about.get(f"omitted_{each}") for each in ("events", "parts"))
        events, parts = (each if isinstance(each, int) else 0 for each in omitted)
        judged = next(self._counter) + self._repeat_count
        return Extent(path, judged, self._repeat_count, events, parts)

    def _sift(self, data: bytes, starts: list[int], first_line: int) -> list[int] | None:
        assert isinstance(self._source, CompactEvents)
        self._on_progress(self._source.place, self._source.size)
        if self.finds_repeats and not self._repeats and self._source.has_had("task_create"):
            from ompt_lint.trace import repeats

            self._repeats = repeats.Repeats(self._source.layouts)
        repeated = self._repeats.find(data, starts, first_line) if self._repeats else None
        wanted = self.on_repeats(repeated)
        if not repeated:
            return None
        self._repeat_count += len(repeated.order)
        return repeated.others(len(starts), wanted)

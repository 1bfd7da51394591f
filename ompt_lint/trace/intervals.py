"""A set of integers kept as merged ranges, so that a huge loop costs as little as a small one."""

from bisect import bisect_right

_RANGES_SHOWN = 6


class Intervals:
    def __init__(self) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        self.total = 0

    @classmethod
    def whole(cls, size: int) -> "Intervals":
        intervals = cls()
        intervals.add(0, size)
        return intervals

    def add(self, start: int, length: int) -> str | None:
        """Adds a range and names the first of its members that was already there, if any."""
        if length <= 0:
            return None
        end = start + length
        if not self._ends or self._ends[-1] == start:
            self._starts, self._ends[-1:] = self._starts or [start], [end]
            self.total += length
            return None
        low = bisect_right(self._ends, start - 1)
        high = bisect_right(self._starts, end)
        touched = list(zip(self._starts[low:high], self._ends[low:high], strict=True))
        repeated = next((max(a, start) for a, b in touched if a < end and start < b), None)
        if touched:
            start, end = min(start, touched[0][0]), max(end, touched[-1][1])
        self._starts[low:high], self._ends[low:high] = [start], [end]
        self.total += end - start - sum(b - a for a, b in touched)
        return None if repeated is None else str(repeated)

    def is_exactly(self, size: int, start: int = 0) -> bool:
        return (self._starts, self._ends) == (([start], [start + size]) if size else ([], []))

    def first_gap(self) -> int:
        return self._ends[0] if self._starts and self._starts[0] == 0 else 0

    def __str__(self) -> str:
        ranges = [
            str(start) if end == start + 1 else f"{start}..{end - 1}"
            for start, end in zip(self._starts[:_RANGES_SHOWN], self._ends, strict=False)
        ]
        more = ", …" if len(self._starts) > _RANGES_SHOWN else ""
        return ", ".join(ranges) + more or "none"

"""Draws, runs, groups and shrinks in worker processes: the loop under `fuzz` and `exercise`."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Generic, Protocol, TypeVar

from ompt_lint.errors import InputError
from ompt_lint.interrupts import ENDING_SIGNALS, postponed
from ompt_lint.pool import Lost, Pool

_PROGRESS_SECONDS = 0.5
_MOST_DISMISSALS = 5
_SHRINK_SHARE = 0.7
# Parts of the search's time. Doubtful cases are slow to shrink, so others get their turn first.
_DOUBTFUL_FROM = 0.4
_ONLY_SHRINKING_FROM = 0.8


class Case(Protocol):
    """One input that shows a defect."""

    @property
    def key(self) -> Hashable:
        """Cases with one key show one defect."""

    @property
    def is_doubtful(self) -> bool:
        """It rests on a measurement, as a hang does, and counts only once shrinking confirms it."""

    @property
    def turn(self) -> tuple[int, ...]:
        """The lowest is shrunk first."""

    def as_text(self) -> str:
        """Its input."""


AnyCase = TypeVar("AnyCase", bound=Case)


@dataclass
class Tally(Generic[AnyCase]):
    """What one job or a whole search found. `cases` has the smallest one of each key.

    `known` counts the sightings of each accepted entry, by its place in their list.
    `faults` has what kept an input from being judged, each with the first such input as text.
    """

    cases: dict[Hashable, AnyCase] = field(default_factory=dict)
    sightings: Counter[Hashable] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=partial(defaultdict, float))
    faults: dict[str, str] = field(default_factory=dict)
    known: Counter[int] = field(default_factory=Counter)
    was_interrupted: bool = False

    @contextmanager
    def sparing_the_rest(self, described_input: Callable[[], str] = str) -> Iterator[None]:
        """A fault in the block costs only the block."""
        try:
            yield
        except InputError as error:
            self.faults.setdefault(error.cause, described_input())
        except Exception as error:
            self.faults.setdefault(f"ompt-lint failed: {error!r}", described_input())


class Searcher(Protocol[AnyCase]):
    """Its methods run in worker processes."""

    def explore(self, batch: int, seen: frozenset[Hashable]) -> Tally[AnyCase]:
        """A batch depends on its number alone. Cases whose key is `seen` need only be counted."""

    def shrink(self, case: AnyCase) -> AnyCase | None:
        """None if the case does not hold up."""


@dataclass(frozen=True)
class Limits:
    """`deadline` is on the clock of time.monotonic, and ends the exploring. What has been found is
    still shrunk for `overtime` seconds.
    """

    deadline: float
    processes: int
    overtime: float = inf
    batches: float = inf
    most_cases: float = inf


class Search(Generic[AnyCase]):
    """`on_change` is called now and then, and after each job. No signal cuts it short."""

    def __init__(
        self,
        searcher: Searcher[AnyCase],
        limits: Limits,
        tally: Tally[AnyCase],
        on_change: Callable[[], None],
    ) -> None:
        self._searcher, self._limits, self._tally = searcher, limits, tally
        self._on_change = on_change
        self._start, self._batches = time.monotonic(), 0
        self._unshrunk: list[AnyCase] = []
        self._unconfirmed: set[Hashable] = set()
        self._dismissals: Counter[Hashable] = Counter()

    def run(self) -> None:
        try:
            with Pool(self._limits.processes) as pool:
                while self._has_work(pool):
                    finished = list(pool.finished(_PROGRESS_SECONDS))
                    with postponed(*ENDING_SIGNALS):
                        for shrunk, found in finished:
                            self._take(found, shrunk)
                        self._on_change()
        except KeyboardInterrupt:
            self._tally.was_interrupted = True
        if self._unconfirmed:
            self._tally.faults.setdefault(
                "time ran out before a suspected defect was confirmed", ""
            )

    def _has_work(self, pool: Pool) -> bool:
        if time.monotonic() > self._limits.deadline + self._limits.overtime:
            return False
        while pool.has_room:
            if self._unshrunk and (self._is_explored() or self._is_due(self._unshrunk[-1])):
                case = self._unshrunk.pop()
                pool.start(partial(_shrink, self._searcher, case), case)
            elif not self._is_explored():
                pool.start(partial(_explore, self._searcher, self._batches, self._seen()))
                self._batches += 1
            else:
                break
        return pool.is_busy

    def _seen(self) -> frozenset[Hashable]:
        given_up = (key for key, count in self._dismissals.items() if count >= _MOST_DISMISSALS)
        return frozenset({*self._tally.cases, *self._unconfirmed, *given_up})

    def _is_explored(self) -> bool:
        """The first batch runs however short the time."""
        limits = self._limits
        is_over = time.monotonic() > limits.deadline or len(self._tally.cases) >= limits.most_cases
        return self._batches >= limits.batches or (is_over and self._batches > 0)

    def _is_due(self, case: AnyCase) -> bool:
        """Whether shrinking it comes before more exploring."""
        progress = (time.monotonic() - self._start) / max(self._limits.deadline - self._start, 1e-9)
        if case.is_doubtful and progress < _DOUBTFUL_FROM:
            return False
        spent = self._tally.seconds["shrink"]
        share = spent / (spent + self._tally.seconds["explore"] or 1)
        return share < _SHRINK_SHARE or progress > _ONLY_SHRINKING_FROM

    def _take(self, found: Tally[AnyCase] | Lost, shrunk: AnyCase | None) -> None:
        tally = self._tally
        if isinstance(found, Lost):
            found = Tally(faults={found.cause: ""})
        tally.counts += found.counts
        tally.sightings += found.sightings
        tally.known += found.known
        tally.faults = found.faults | tally.faults
        for activity, seconds in found.seconds.items():
            tally.seconds[activity] += seconds
        if shrunk is None:
            for case in found.cases.values():
                self._take_new(case)
            return
        self._unconfirmed.discard(shrunk.key)
        if found.cases:
            tally.cases[shrunk.key] = found.cases[shrunk.key]
        elif shrunk.is_doubtful:
            self._dismissals[shrunk.key] += 1

    def _take_new(self, case: AnyCase) -> None:
        if case.key in self._seen():
            return
        if case.is_doubtful:
            self._unconfirmed.add(case.key)
        else:
            self._tally.cases[case.key] = case
        self._unshrunk.append(case)
        self._unshrunk.sort(key=lambda each: (each.is_doubtful, each.turn), reverse=True)


def _explore(searcher: Searcher[AnyCase], batch: int, seen: frozenset[Hashable]) -> Tally[AnyCase]:
    found: Tally[AnyCase] = Tally()
    start = time.perf_counter()
    with found.sparing_the_rest():
        found = searcher.explore(batch, seen)
    found.seconds["explore"] = time.perf_counter() - start
    return found


def _shrink(searcher: Searcher[AnyCase], case: AnyCase) -> Tally[AnyCase]:
    found: Tally[AnyCase] = Tally()
    start = time.perf_counter()
    with found.sparing_the_rest(case.as_text):
        if smaller := searcher.shrink(case):
            found.cases[case.key] = smaller
    found.seconds["shrink"] = time.perf_counter() - start
    return found

"""Hands plays and shrinking to worker processes, and keeps one defect for each symptom."""

import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from ompt_lint.exercise.defect import Defect
from ompt_lint.exercise.draw import Deck
from ompt_lint.exercise.known import KnownFinding, as_known
from ompt_lint.exercise.play import IllegalTrace
from ompt_lint.exercise.shrink import Shrinker
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.symptoms import Symptom
from ompt_lint.exercise.trial import Status, try_play
from ompt_lint.fuzz.pool import run_jobs

_BATCH_SCENARIOS = 4
_MOST_DEFECTS = 50
_SHRINK_SECONDS = (3, 12)
# These rest on a measurement, and count only once a longer one has confirmed them.
_TO_CONFIRM = ("hang", "memory-growth")
_MOST_UNCONFIRMED = 5


@dataclass
class Tally:
    """`counts` has scenarios, illegal traces, and plays by status. `seconds` is of all workers."""

    counts: Counter[str] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=lambda: {"all": 0.0, "tool": 0.0})
    defects: dict[Symptom, Defect] = field(default_factory=dict)
    known: set[KnownFinding] = field(default_factory=set)
    was_interrupted: bool = False

    @property
    def plays(self) -> int:
        return sum(self.counts[status] for status in get_args(Status))


@dataclass(frozen=True)
class Worker:
    stage: Stage
    deck: Deck
    deadline: float

    def explore(self, numbers: range) -> Tally:
        tally, start, before = Tally(), time.perf_counter(), self.stage.process_seconds
        for number in numbers:
            try:
                self._explore_one(number, tally)
            except IllegalTrace:
                tally.counts["illegal"] += 1
        tally.seconds = {
            "all": time.perf_counter() - start,
            "tool": self.stage.process_seconds - before,
        }
        return tally

    def _explore_one(self, number: int, tally: Tally) -> None:
        for index, play in enumerate(self.deck.plays(number)):
            if time.monotonic() > self.deadline and number:
                return
            trial = try_play(self.stage, play)
            tally.counts.update([trial.status, *["scenarios"] * (not index)])
            for symptom in trial.symptoms:
                tally.defects.setdefault(symptom, Defect(symptom, play))
            if "relieved" in trial.report.said or any(s.rule == "hang" for s in trial.symptoms):
                return  # The other plays of this trace would wait as long.

    def shrink(self, defect: Defect) -> tuple[Symptom, Defect | None]:
        least, most = _SHRINK_SECONDS
        now = time.monotonic()
        deadline = now + min(most, max(least, self.deadline - now)) * (now < self.deadline + most)
        return defect.symptom, Shrinker(self.stage, defect, self.deck.versions, deadline).run()


def search(
    worker: Worker,
    jobs: int,
    scenarios: int | None,
    known: Collection[KnownFinding],
    on_progress: Callable[[Tally], None],
) -> Tally:
    """Stops at the worker's deadline, after `scenarios`, or at Ctrl-C. Shrinking goes on."""
    schedule = _Schedule(worker, scenarios or sys.maxsize, known)
    next(worker.deck.plays(0))  # Loads the suite once, before the workers are forked.
    try:
        run_jobs(schedule, jobs, _prepare_worker, lambda: on_progress(schedule.tally))
    except KeyboardInterrupt:
        schedule.tally.was_interrupted = True
    return schedule.tally


_Outcome = Tally | tuple[Symptom, Defect | None]


class _Schedule:
    def __init__(self, worker: Worker, scenarios: int, known: Collection[KnownFinding]) -> None:
        self.tally = Tally()
        self._worker, self._scenarios, self._known = worker, scenarios, known
        self._next = 0
        self._unshrunk: list[Defect] = []
        self._seen: set[Symptom] = set()
        self._unconfirmed: Counter[Symptom] = Counter()

    def next_job(self) -> Callable[[], _Outcome] | None:
        if self._unshrunk:
            return partial(self._worker.shrink, self._unshrunk.pop(0))
        numbers = range(self._next, min(self._next + _BATCH_SCENARIOS, self._scenarios))
        is_over = time.monotonic() > self._worker.deadline or len(self._seen) >= _MOST_DEFECTS
        if not numbers or (is_over and self._next):
            return None
        self._next = numbers.stop
        return partial(self._worker.explore, numbers)

    def take(self, outcome: _Outcome) -> None:
        if isinstance(outcome, Tally):
            self.tally.counts += outcome.counts
            for name, seconds in outcome.seconds.items():
                self.tally.seconds[name] += seconds
            for found in outcome.defects.values():
                self._take_found(found)
        else:
            symptom, defect = outcome
            if defect:
                self.tally.defects[symptom] = defect
            else:
                self._unconfirmed[symptom] += 1
                if self._unconfirmed[symptom] < _MOST_UNCONFIRMED:
                    self._seen.remove(symptom)

    def _take_found(self, defect: Defect) -> None:
        if as_known(defect.symptom) in self._known:
            self.tally.known.add(as_known(defect.symptom))
        elif defect.symptom not in self._seen:
            self._seen.add(defect.symptom)
            self._unshrunk.append(defect)
            if defect.symptom.rule not in _TO_CONFIRM:
                self.tally.defects[defect.symptom] = defect


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

"""Reduces a failing play to the fewest liberties, steps, events and samples."""

import time
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.exercise.failing_play import FailingPlay, Rate
from ompt_lint.exercise.failures import ToolFailure
from ompt_lint.exercise.play import IllegalTrace, Play
from ompt_lint.exercise.profile import liberties
from ompt_lint.exercise.report_file import Report
from ompt_lint.exercise.samples import EVERY_POINT, SentSignal
from ompt_lint.exercise.script import in_words
from ompt_lint.exercise.secrets import without_secrets
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.trial import try_play
from ompt_lint.fuzz.shrink import shrink
from ompt_lint.model.scenario import Scenario, build_scenario
from ompt_lint.model.steps import split

# A smaller scenario interleaves in another way, so it gets several chances.
_ORDERS_TRIED = 5
_ORDERS_COMPARED = 12
_SEEDS_TRIED = 8
_QUICK_HANG_SECONDS = 0.2
_CONFIRMING_LINES = 150_000
# A failure counts as steady if it comes in all these runs, before and after shrinking.
_STEADY_RUNS = 6
_STEADY_HANGS = 1
_RUNS_FOR_A_RATE = (10, 100)


def quick_timeout(stage: Stage, failure: ToolFailure) -> float | None:
    """For looking at a hang again and again."""
    return min(_QUICK_HANG_SECONDS, stage.timeout) if failure.rule == "hang" else None


class Shrinker:
    """It stops at `deadline`, but not before `least_plays`, so that a slow tool gets some too."""

    def __init__(
        self,
        stage: Stage,
        case: FailingPlay,
        versions: Sequence[str],
        deadline: float,
        least_plays: int,
    ) -> None:
        self._plays_owed = least_plays
        self._stage, self._found, self._versions, self._deadline = stage, case, versions, deadline
        self._play, self._failure = case.play, case.failure
        self._is_hang = case.failure.rule == "hang"

    def run(self) -> FailingPlay | None:
        """None if a hang or a growth does not hold up under a longer look."""
        if not self._is_steady():
            return self._flaky()
        self._drop_liberties()
        is_explained = self._has_time()
        self._shrink_scenario()
        is_shrunk = self._has_time()
        if is_explained:
            # The smaller scenario may need fewer, and none may be blamed for lack of time.
            needed = len(self._play.taken) + len(self._play.answers) + len(self._play.deviations)
            self._plays_owed = max(self._plays_owed, (_SEEDS_TRIED + 1) * needed)
        self._drop_liberties()
        self._fail_sooner()
        versions = self._failing_versions() if self._has_time() else []
        self._drop_samples()
        case = self._confirmed(self._play) if self._is_steady() else None
        if case:
            return replace(case, is_explained=is_explained, is_shrunk=is_shrunk, versions=versions)
        return self._flaky()

    def _has_time(self) -> bool:
        return self._plays_owed > 0 or time.monotonic() < self._deadline

    def _shown_by(self, play: Play) -> ToolFailure | None:
        self._plays_owed -= 1
        with suppress(IllegalTrace):
            timeout = quick_timeout(self._stage, self._failure)
            return try_play(self._stage, play, timeout).showing(self._failure)
        return None

    def _adopt(self, play: Play) -> bool:
        if self._has_time() and (failure := self._shown_by(play)):
            self._play, self._failure = play, failure
            return True
        return False

    def _is_steady(self) -> bool:
        runs = _STEADY_HANGS if self._found.is_doubtful else _STEADY_RUNS
        return all(self._shown_by(self._play) for _ in range(runs))

    def _flaky(self) -> FailingPlay | None:
        """Taking a liberty away proves nothing here, so none is blamed."""
        if self._failure.rule == "memory-growth":
            return self._confirmed(self._found.play)
        least, most = _RUNS_FOR_A_RATE
        runs, shown = 0, list[FailingPlay]()
        while runs < least or (runs < most and self._has_time()):
            runs, self._plays_owed = runs + 1, self._plays_owed - 1
            shown += filter(None, [self._confirmed(self._found.play)])
            if self._is_hang and shown:
                break
        if not shown:
            # A crash that does not come again has still happened. A slow callback is no hang.
            return None if self._is_hang else replace(self._found, rate=Rate(0, runs))
        return shown[0] if len(shown) == runs else replace(shown[0], rate=Rate(len(shown), runs))

    def _drop_liberties(self) -> None:
        """Most failures need few of them, so halves go first."""
        pending = [[*sorted(self._play.deviations), *self._play.taken]]
        while pending:
            names = pending.pop()
            if not names or self._adopt_under_any_seed(self._play.without(*names), len(names) == 1):
                continue
            if len(names) > 1:
                pending += names[len(names) // 2 :], names[: len(names) // 2]
        for answer in self._play.answers if len(self._play.answers) > 1 else ():
            others = tuple(each for each in self._play.answers if each != answer)
            self._adopt_under_any_seed(replace(self._play, answers=others))

    def _adopt_under_any_seed(self, play: Play, is_thorough: bool = True) -> bool:
        return any(map(self._adopt, self._reseeded(play) if is_thorough else [play]))

    def _reseeded(self, play: Play) -> Iterator[Play]:
        """The stand-in chooses by a line's place, which a change may move."""
        tries = 1 if self._is_hang or not play.taken else _SEEDS_TRIED
        return (replace(play, seed=play.seed + more) for more in range(tries))

    def _shrink_scenario(self) -> None:
        if self._play.sampling != EVERY_POINT:
            self._adopt(replace(self._play, sampling=EVERY_POINT))
        if self._found.event is None:
            self._halve()
        # Most steps can go at the first try, and a candidate that passes costs every try.
        for orders in (1,), range(_ORDERS_TRIED):
            scenario, events = self._play.scenario, self._play.script.events
            step = events[min(self._failure.incident.line, len(events) - 1)]["step"]
            suspect = scenario.steps.get(step, scenario.root)
            shrink(scenario, suspect, partial(self._first_failing, orders), self._has_time)

    def _halve(self) -> None:
        """Without an event to suspect, this closes in faster than trying the smallest first."""
        while self._has_time() and self._first_failing((), _halves(self._play.scenario)):
            pass

    def _first_failing(
        self, orders: Sequence[int], candidates: Iterable[Scenario]
    ) -> Scenario | None:
        for scenario in candidates:
            for order in dict.fromkeys([self._play.order, *orders]):
                seed = self._play.seed + (0 if order == self._play.order else order)
                if self._adopt(replace(self._play, scenario=scenario, order=order, seed=seed)):
                    return scenario
        return None

    def _fail_sooner(self) -> None:
        for order in range(2 if self._is_hang or self._play.rounds else _ORDERS_COMPARED):
            play = replace(self._play, order=order)
            failure = self._has_time() and self._shown_by(play)
            if failure and failure.incident.line < self._failure.incident.line + (not order):
                self._play, self._failure = play, failure

    def _drop_samples(self) -> None:
        """Keeps the shortest run of signals that still brings the failure about."""
        if not self._has_time() or not any(name.startswith("samples") for name in self._play.taken):
            return
        timeout = quick_timeout(self._stage, self._failure)
        report = self._stage.perform(self._play, timeout, in_detail=True)
        numbers = [signal.number for _, signal in _listed(report) if signal]

        def adopts(**window: int) -> bool:
            return self._adopt(replace(self._play, sampling=self._play.sampling._replace(**window)))

        if numbers and not adopts(first=numbers[-1], last=numbers[-1]):
            bisect_left(numbers, True, key=lambda number: adopts(last=number))
            bisect_left(numbers, True, key=lambda number: not adopts(first=number))

    def _failing_versions(self) -> list[str]:
        if not all(map(self._shown_by, self._reseeded(self._play))):
            # It rests on the stand-in's chance, so a miss in another version would prove nothing.
            return []
        since = max((liberties()[name].since for name in self._play.taken), default="")
        plays = (replace(self._play, version=each) for each in self._versions if each >= since)
        failing = [play.version for play in plays if self._shown_by(play)]
        return failing if len(failing) < len(self._versions) else []

    def _confirmed(self, play: Play) -> FailingPlay | None:
        """A hang must outlast a longer wait, and growth must go on for many more rounds."""
        if self._failure.rule == "memory-growth":
            rounds = min(6000, _CONFIRMING_LINES // len(play.script.lines)) // 9 * 9
            play = replace(play, rounds=max(play.rounds, rounds))
        trial = try_play(self._stage, play, self._stage.timeout * (2 if self._is_hang else 1), True)
        if not (failure := trial.showing(self._failure)):
            return None
        report = trial.report
        events = list(_events_before(failure, play, report))
        output = without_secrets(report.output)
        return FailingPlay(failure, play, events=events, output=output, samples=report.samples)


def _halves(scenario: Scenario) -> Iterator[Scenario]:
    for steps in _halved(scenario.document["steps"]):
        with suppress(InputError):
            yield build_scenario({**scenario.document, "steps": steps}, scenario.name)


def _halved(steps: list[Any]) -> Iterator[list[Any]]:
    """The steps with one of their lists cut in half, outer lists first."""
    if len(steps) > 1:
        yield from (steps[: len(steps) // 2], steps[len(steps) // 2 :])
    for index, (kind, options) in enumerate(map(split, steps)):
        for inner in _halved(options.get("steps", [])):
            yield [*steps[:index], {kind: {**options, "steps": inner}}, *steps[index + 1 :]]


def _listed(report: Report) -> Iterator[tuple[int, SentSignal | None]]:
    """The script's line for each callback and each signal that the tool got."""
    for entry in dict.fromkeys(report.said.get("event", ())):
        line, *signal = entry.split()
        yield int(line), SentSignal.read(signal) if signal else None


def _events_before(failure: ToolFailure, play: Play, report: Report) -> Iterator[str]:
    incident, events = failure.incident, play.script.events
    for line, signal in _listed(report):
        if line <= incident.line or not incident.doing:
            event = events[line]
            yield f"thread {event['thread']}: {signal}" if signal else in_words(event)

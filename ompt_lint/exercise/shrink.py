"""Reduces a failing play to the fewest liberties, steps and events."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ompt_lint.exercise.defect import Defect
from ompt_lint.exercise.play import IllegalTrace, Play
from ompt_lint.exercise.profile import liberties
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.symptoms import Symptom
from ompt_lint.exercise.trial import try_play
from ompt_lint.fuzz.shrink import shrink
from ompt_lint.model.scenario import Scenario

# A smaller scenario interleaves in another way, so it gets several chances.
_ORDERS_TRIED = 5
_ORDERS_COMPARED = 12
_QUICK_HANG_SECONDS = 0.2
_CONFIRMING_LINES = 150_000


class Shrinker:
    def __init__(
        self, stage: Stage, defect: Defect, versions: Sequence[str], deadline: float
    ) -> None:
        self._stage, self._found, self._versions, self._deadline = stage, defect, versions, deadline
        self._play, self._symptom = defect.play, defect.symptom
        self._is_hang = defect.symptom.rule == "hang"

    def run(self) -> Defect | None:
        """None if a hang or a growth does not hold up under a longer look."""
        self._drop_liberties()
        steps = self._play.scenario.steps
        step = self._play.script.events[
            min(self._symptom.incident.line, len(self._play.script.events) - 1)
        ]["step"]
        shrink(
            self._play.scenario,
            steps.get(step, self._play.scenario.root),
            self._first_failing,
            self._has_time,
        )
        self._drop_liberties()
        self._fail_sooner()
        is_shrunk = self._has_time()
        versions = self._failing_versions() if is_shrunk else []
        defect = self._confirmed(self._play) or self._confirmed(self._found.play)
        if defect and defect.play.scenario is self._play.scenario:
            return replace(defect, is_shrunk=is_shrunk, versions=versions)
        # A crash that does not come again has still happened.
        return defect or (None if self._symptom.rule in ("hang", "memory-growth") else self._found)

    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _shown_by(self, play: Play) -> Symptom | None:
        with suppress(IllegalTrace):
            timeout = min(_QUICK_HANG_SECONDS, self._stage.timeout) if self._is_hang else None
            symptoms = try_play(self._stage, play, timeout).symptoms
            return next((each for each in symptoms if each == self._symptom), None)
        return None

    def _adopt(self, play: Play) -> bool:
        if self._has_time() and (symptom := self._shown_by(play)):
            self._play, self._symptom = play, symptom
            return True
        return False

    def _drop_liberties(self) -> None:
        if self._play.taken and self._adopt(replace(self._play, liberties=frozenset(), answers=())):
            return
        for name in sorted(self._play.liberties):
            self._adopt_under_any_seed(self._play.without(name))
        for answer in self._play.answers:
            others = tuple(each for each in self._play.answers if each != answer)
            self._adopt_under_any_seed(replace(self._play, answers=others))

    def _adopt_under_any_seed(self, play: Play) -> bool:
        """Which events are left out depends on their places, which a change may move."""
        seeds = range(
            play.seed, play.seed + (_ORDERS_TRIED if play.answers and not self._is_hang else 1)
        )
        return any(self._adopt(replace(play, seed=seed)) for seed in seeds)

    def _first_failing(self, candidates: Sequence[Scenario]) -> Scenario | None:
        orders = dict.fromkeys([self._play.order, *range(_ORDERS_TRIED)])
        for scenario in candidates:
            for order in orders:
                seed = self._play.seed + order * (order != self._play.order)
                if self._adopt(replace(self._play, scenario=scenario, order=order, seed=seed)):
                    return scenario
        return None

    def _fail_sooner(self) -> None:
        for order in range(2 if self._is_hang or self._play.rounds else _ORDERS_COMPARED):
            play = replace(self._play, order=order)
            symptom = self._has_time() and self._shown_by(play)
            if symptom and symptom.incident.line < self._symptom.incident.line + (not order):
                self._play, self._symptom = play, symptom

    def _failing_versions(self) -> list[str]:
        since = max((liberties()[name].since for name in self._play.taken), default="")
        plays = (replace(self._play, version=each) for each in self._versions if each >= since)
        failing = [play.version for play in plays if self._shown_by(play)]
        return failing if len(failing) < len(self._versions) else []

    def _confirmed(self, play: Play) -> Defect | None:
        """A hang must outlast a longer wait, and growth must go on for many more rounds."""
        if self._symptom.rule == "memory-growth":
            rounds = min(6000, _CONFIRMING_LINES // len(play.script.lines)) // 9 * 9
            play = replace(play, rounds=max(play.rounds, rounds))
        trial = try_play(self._stage, play, self._stage.timeout * (2 if self._is_hang else 1), True)
        symptom = next((each for each in trial.symptoms if each == self._symptom), None)
        if not symptom:
            return None
        played = dict.fromkeys(map(int, trial.report.said.get("event", ())))
        lines = [
            line for line in played if line <= symptom.incident.line or not symptom.incident.doing
        ]
        return Defect(symptom, play, lines=lines, output=trial.report.output)

"""Finds the few variables of the user's environment that a replay must set."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from ompt_lint.errors import InputError
from ompt_lint.exercise.draw import empty_play
from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.profile import profile
from ompt_lint.exercise.secrets import without_secrets
from ompt_lint.exercise.shrink import quick_timeout
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.trial import try_play

Names = list[str]


@dataclass(frozen=True)
class Needs:
    """`output` is what the tool printed with just these variables, so it can quote no others."""

    variables: Sequence[str] = ()
    output: str = ""


@dataclass
class NeedsFinder:
    """Most failures of one tool need the same variables, so the last answer is tried first."""

    stage: Stage
    likely: Names = field(default_factory=list)

    def needs_of(self, case: FailingPlay) -> Needs:
        usual_start = self._start(self.stage, case)
        timeout = quick_timeout(self.stage, case.failure)
        # A measurement of memory is taken again at its first, shorter length.
        play = replace(case.play, rounds=min(case.play.rounds, 90))

        def suffice(names: Names) -> bool:
            stage = self._with_only(names)
            try:
                if self._start(stage, case) != usual_start:
                    return False
                return bool(case.rate or try_play(stage, play, timeout).showing(case.failure))
            except InputError:
                return False

        ambient = profile()["ambient_variables"]
        every = [name for name in sorted(os.environ) if name.isidentifier() and name not in ambient]
        enough = next((names for names in (self.likely, every) if suffice(names)), None)
        if enough is None:
            return Needs(self.likely)
        needed = _fewest([], enough, suffice) if enough else []
        self.likely = sorted({*self.likely, *needed})
        trial = try_play(self._with_only(needed), play, timeout, in_detail=True)
        output = trial.report.output if trial.showing(case.failure) else ""
        return Needs(needed, without_secrets(output))

    def _with_only(self, names: Names) -> Stage:
        return replace(self.stage, variables={*profile()["ambient_variables"], *names})

    @staticmethod
    def _start(stage: Stage, case: FailingPlay) -> object:
        """How the tool fares in an empty program. Without a variable, it may fail in other ways."""
        trial = try_play(stage, empty_play(case.play.version), quick_timeout(stage, case.failure))
        is_refused = any(each.rule == "wrong-result" for each in trial.failures)
        return trial.status, trial.report.registered, is_refused


def _fewest(kept: Names, candidates: Names, suffice: Callable[[Names], bool]) -> Names:
    """Those that `kept` needs beside it. With all of the candidates, it must suffice."""
    if suffice(kept):
        return []
    if len(candidates) <= 1:
        # A tool that fails by chance must not bring an unrelated variable into the replay.
        return [] if suffice(kept) else candidates
    first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
    of_second = _fewest(kept + first, second, suffice)
    return _fewest(kept + of_second, first, suffice) + of_second

"""The first plays, which show whether the tool starts, and how."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ompt_lint.errors import InputError
from ompt_lint.exercise.draw import empty_play
from ompt_lint.exercise.report_file import lines_of
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.trial import Trial, try_play
from ompt_lint.exercise.verify import check_command, is_verifiable
from ompt_lint.trace.events import settable_callbacks


@dataclass(frozen=True)
class Acquaintance:
    """`versions` are those of OpenMP under which the tool starts."""

    versions: Sequence[str]
    registered: Sequence[str]
    is_preloadable: bool


def meet(stage: Stage, versions: Sequence[str]) -> Acquaintance:
    trials = {version: try_play(stage, empty_play(version), in_detail=True) for version in versions}
    started = {version: trial for version, trial in trials.items() if trial.status != "declined"}
    if not started:
        raise InputError(f"declines to start: {_refusal(trials[versions[-1]])}", stage.tool)
    names = {name for trial in started.values() for name in trial.report.registered}
    if not names and not any(t.failures or "timer" in t.report.said for t in started.values()):
        raise InputError("registers no callback, so there is nothing to exercise", stage.tool)
    version, trial = list(started.items())[-1]
    play = empty_play(version)
    if stage.verify is not None and is_verifiable(play, report := stage.perform(play)):
        check_command(stage, play, report)
    registered = [name for name in settable_callbacks() if name in names]
    is_preloadable = stage.preloads or _starts_alike_when_preloaded(stage, version, trial)
    return Acquaintance(list(started), registered, is_preloadable)


def _starts_alike_when_preloaded(stage: Stage, version: str, usual: Trial) -> bool:
    try:
        trial = try_play(replace(stage, preloads=True), empty_play(version))
    except InputError:
        return False
    return trial.status == usual.status and set(trial.failures) <= set(usual.failures)


def _refusal(trial: Trial) -> str:
    how = trial.report.said.get("declined", ["it ends the process"])[0]
    return "".join([how, *(f" after printing '{e}'" for e in lines_of(trial.report.output)[-1:])])

"""Performs one play, and says what it shows of the tool."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from ompt_lint.errors import InputError
from ompt_lint.exercise.failures import IN_HANDLER, ToolFailure, failure_of
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import EARLY_START
from ompt_lint.exercise.report_file import Incident, Report, lines_of
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.verify import is_verifiable, refusal

Status = Literal["judged", "declined", "cut short"]
_STARTING = ("loading", "ompt_start_tool", "initialize")
_LEAST_BYTES_A_ROUND = 8


@dataclass(frozen=True)
class Trial:
    """A play is `cut short` if the tool waits for another thread, or runs OpenMP itself."""

    status: Status
    failures: list[ToolFailure]
    report: Report
    is_verified: bool = False

    def showing(self, failure: ToolFailure) -> ToolFailure | None:
        """Its own sighting of that failure."""
        return next((each for each in self.failures if each == failure), None)


def try_play(
    stage: Stage, play: Play, timeout: float | None = None, in_detail: bool = False
) -> Trial:
    trial = _try(stage, play, timeout, in_detail)
    if trial.failures and EARLY_START in play.liberties and not stage.preloads:
        # It had to be preloaded for this, and need not be made for that.
        in_time = _try(replace(stage, preloads=True), play.without(EARLY_START), timeout, False)
        return replace(trial, failures=[f for f in trial.failures if f not in in_time.failures])
    return trial


def _try(stage: Stage, play: Play, timeout: float | None, in_detail: bool) -> Trial:
    report = stage.perform(play, timeout, in_detail)
    _refuse_unusable(stage, report)
    fatal, last_line = report.fatal, len(play.script.lines) - 1
    misuses = [each for each in report.incidents if each is not fatal and each.kind != "allocation"]
    if "declined" in report.said or (fatal and _is_refusal(fatal, play)):
        return Trial("declined", _failures(misuses), report)
    if "left" in report.said or (
        "relieved" in report.said and not (fatal and fatal.kind == "hang")
    ):
        # Threads that were let past a waiting one may have broken the order.
        return Trial("cut short", _failures(misuses), report)
    if fatal:
        # What a handler calls on its way to abort is no news.
        earlier = [each for each in misuses if not each.doing == fatal.doing == IN_HANDLER]
        return Trial("judged", _failures([*earlier, fatal]), report)
    if play.rounds and (growth := _growth(stage, play, report)):
        frames = next((each.frames for each in report.incidents if each.kind == "allocation"), [])
        misuses.append(Incident("memory-growth", str(growth), "", last_line, frames))
    is_verified = stage.verify is not None and is_verifiable(play, report)
    if is_verified and (words := refusal(stage, play, report, afresh=in_detail)):
        misuses.append(Incident("wrong-result", words, "", last_line))
    return Trial("judged", _failures(misuses), report, is_verified)


def _failures(incidents: list[Incident]) -> list[ToolFailure]:
    return list(dict.fromkeys(filter(None, map(failure_of, incidents))))


def _refuse_unusable(stage: Stage, report: Report) -> None:
    if "no-tool" in report.said:
        raise InputError("is no OMPT tool: it does not export ompt_start_tool", stage.tool)
    if stage.setup and (cause := _fault_of_setup(stage, report)):
        raise InputError(cause, stage.setup.given)
    if causes := report.said.get("unloadable"):
        raise InputError(
            f"cannot be loaded: {causes[0].removeprefix(f'{stage.tool}: ')}", stage.tool
        )
    if causes := report.said.get("unable"):
        raise InputError(f"the stand-in runtime failed: {causes[0]}")
    if report.fatal and not report.fatal.doing and not report.fatal.line:
        raise InputError(f"the program did not start: {' '.join(lines_of(report.output)[-3:])}")


def _fault_of_setup(stage: Stage, report: Report) -> str | None:
    if causes := report.said.get("bad-setup"):
        return causes[0].replace(f"{stage.setup and stage.setup.library}: ", "")
    fatal = report.fatal
    if not fatal or fatal.doing not in ("setup", "teardown"):
        return None
    if any(Path(module).resolve() == stage.tool for module, _ in fatal.frames):
        return None
    failure = failure_of(fatal)
    words = f" after printing '{fatal.message}'" if fatal.message else ""
    return f"{fatal.doing}() {(failure and failure.what) or 'hangs'} outside the tool{words}"


def _is_refusal(fatal: Incident, play: Play) -> bool:
    """A tool may end the program on purpose if the runtime lacks what it needs."""
    on_purpose = fatal.kind == "exit" or (fatal.what == "SIGABRT" and bool(play.answers))
    return fatal.doing in _STARTING and on_purpose


def _growth(stage: Stage, play: Play, report: Report) -> int:
    """The bytes that each round adds and the finalizer does not give back."""
    sizes, third = list(map(int, report.said.get("memory", ()))), play.rounds // 3
    if (
        len(sizes) != 4
        or min(sizes[1] - sizes[0], sizes[2] - sizes[1]) < _LEAST_BYTES_A_ROUND * third
    ):
        return 0
    shorter = stage.perform(replace(play, rounds=third)).said.get("memory", [])
    kept = (sizes[3] - int(shorter[3])) // (2 * third) if len(shorter) == 4 else 0
    return kept if kept >= _LEAST_BYTES_A_ROUND else 0

"""Performs one play, and says what it shows of the tool."""

from dataclasses import dataclass, replace
from typing import Literal

from ompt_lint.errors import InputError
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.report_file import Incident, Report
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.symptoms import Symptom, symptom_of

Status = Literal["judged", "declined", "cut short"]
_STARTING = ("loading", "ompt_start_tool", "initialize")
_LEAST_BYTES_A_ROUND = 8


@dataclass(frozen=True)
class Trial:
    """A play is `cut short` if the tool waits for another thread, or runs OpenMP itself."""

    status: Status
    symptoms: list[Symptom]
    report: Report


def try_play(
    stage: Stage, play: Play, timeout: float | None = None, in_detail: bool = False
) -> Trial:
    report = stage.perform(play, timeout, in_detail)
    _refuse_unusable(stage, report)
    incidents, failure = list(report.incidents), report.failure
    status: Status = "judged"
    if "declined" in report.said or (failure and _is_refusal(failure, play)):
        status, incidents = "declined", [each for each in incidents if each is not failure]
    elif "left" in report.said or (
        "relieved" in report.said and (not failure or failure.kind != "hang")
    ):
        # Threads that were let past a waiting one may have broken the order.
        status, incidents = "cut short", [each for each in incidents if each is not failure]
    elif play.rounds and not failure and (growth := _growth(stage, play, report)):
        incidents.append(Incident("memory-growth", str(growth), "", len(play.script.lines) - 1))
    return Trial(status, list(filter(None, map(symptom_of, incidents))), report)


def _refuse_unusable(stage: Stage, report: Report) -> None:
    if "no-tool" in report.said:
        raise InputError("is no OMPT tool: it does not export ompt_start_tool", stage.tool)
    if causes := report.said.get("unloadable"):
        raise InputError(
            f"cannot be loaded: {causes[0].removeprefix(f'{stage.tool}: ')}", stage.tool
        )
    if causes := report.said.get("unable"):
        raise InputError(f"the stand-in runtime failed: {causes[0]}")
    if report.failure and not report.failure.doing and not report.failure.line:
        raise InputError(f"the stand-in runtime did not start: {report.output.strip()[-400:]}")


def _is_refusal(failure: Incident, play: Play) -> bool:
    """A tool may end the program on purpose if the runtime lacks what it needs."""
    on_purpose = failure.kind == "exit" or (failure.what == "SIGABRT" and bool(play.answers))
    return failure.doing in _STARTING and on_purpose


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

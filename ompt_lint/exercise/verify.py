"""Asks the user's command whether the tool's result agrees with the truth of a play."""

import shlex
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.execute.process import launched, wait_for
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.report_file import Report, lines_of, read_tail
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.truth import truth_text
from ompt_lint.trace.events import Event

_CANNOT_RUN = (126, 127)
_LAST_STANDARD_COMMAND = 4
_MOST_BYTES_COMPARED = 1 << 22


def is_verifiable(play: Play, report: Report) -> bool:
    """Whether the tool was told all that happened, and asked to measure all of it."""
    if play.answers or play.deviations or play.rounds:
        return False
    if "done" not in report.said or "unverifiable" in report.said:
        return False
    return "control_tool" not in report.registered or not any(map(_is_command, play.script.events))


def _is_command(event: Event) -> bool:
    return event["event"] == "control_tool" and bool(event["command"] <= _LAST_STANDARD_COMMAND)


def refusal(stage: Stage, play: Play, report: Report, afresh: bool = False) -> str | None:
    """The command's last words about the play that has just ended, or None if it accepts it.

    The plays of one trace mostly leave the same result, which is asked about only once.
    """
    truth = truth_text(play, report.samples)
    digest = None if afresh else _digest(stage, truth)
    if digest is None:
        return _ask(stage, truth)[1]
    if digest not in stage.verdicts:
        stage.verdicts[digest] = _ask(stage, truth)[1]
    return stage.verdicts[digest]


def check_command(stage: Stage, play: Play, report: Report) -> None:
    """Tells a command that cannot run from one that refuses the play which has just ended."""
    status, words = _ask(stage, truth_text(play, report.samples))
    misplaced = (
        word
        for word in _words(stage.verify or "")
        if Path(word).is_file() and not (stage.scratch / word).exists()
    )
    with suppress(OSError):
        if status and (name := next(misplaced, None)):
            raise InputError(f"--verify runs in the play's folder, so '{name}' needs a full path")
    if status in _CANNOT_RUN:
        raise InputError(f"the command of --verify cannot be run: {words}")


def _words(command: str) -> list[str]:
    with suppress(ValueError):
        return shlex.split(command)
    return []


def _ask(stage: Stage, truth: str) -> tuple[int, str | None]:
    path = stage.new_file("truth.json")
    path.write_text(truth, encoding="ascii")
    files = {"OMPT_LINT_TRUTH": str(path), "OMPT_LINT_OUTPUT": str(stage.output)}
    with stage.new_file("said").open("w+b") as said, stage.new_file("why").open("w+b") as why:
        options = {"env": stage.inherited() | files, "stdout": said, "stderr": why}
        with launched(["/bin/sh", "-c", stage.verify], cwd=stage.scratch, **options) as process:
            ending = wait_for(process, stage.limit)
        if ending.timeout:
            raise InputError(f"the command of --verify took more than {ending.timeout:.0f} s")
        if not ending.status:
            return 0, None
        lines = lines_of(read_tail(why)) or lines_of(read_tail(said))
    words = lines[-1] if lines else f"it ends with {ending}"
    return ending.status, words.replace(f"{stage.scratch.parent}/", "")


def _digest(stage: Stage, truth: str) -> bytes | None:
    """None if the result is large, or may lie outside the play's folder."""
    paths = [stage.output, *sorted(path for path in stage.scratch.rglob("*") if path.is_file())]
    if not 0 < sum(path.stat().st_size for path in paths) <= _MOST_BYTES_COMPARED:
        return None
    return blake2b(repr([truth, *((path, path.read_bytes()) for path in paths)]).encode()).digest()

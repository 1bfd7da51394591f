"""Reads what c/watch.c reports of one process."""

import os
import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import IO

from ompt_lint.execute.process import Ending
from ompt_lint.execute.recorder_source import event_number
from ompt_lint.exercise.secrets import without_secrets
from ompt_lint.interrupts import signal_name
from ompt_lint.trace.events import settable_callbacks

REPORT_BYTES = 1 << 16
_OUTPUT_KEPT = 1 << 15
_LONGEST_LINE = 300
_HEAD = struct.Struct("=III32s")
_SANITIZER = re.compile(
    r"SUMMARY: (\w+Sanitizer): ([a-z-]+(?: [a-z-]+)*?|[A-Z]+)(?= \S*[^\sa-z-]| in |\s*$)", re.M
)
_UNDEFINED_SYMBOL = re.compile(r"symbol lookup error: .*undefined symbol: (\S+)")
_COMPLAINT = re.compile(r"(?i)\b(error|fatal|assert(ion)?|failed|unexpected)\b|what\(\):")
_PROGRAM_NAME = re.compile(r"^\S*launcher: ")

# A module's path, and the offset of a return address in it.
Frame = tuple[str, int]


@dataclass
class Incident:
    """`kind` is `crash`, `hang`, `sanitizer`, `exit`, `allocation`, or the name of another rule.

    `doing` is the callback that was running, and `line` the script's. `last_words` are the lines
    that the tool printed there before it gave up.
    """

    kind: str
    what: str
    doing: str
    line: int
    frames: list[Frame] = field(default_factory=list)
    address: str | None = None
    last_words: Sequence[str] = ()

    @property
    def message(self) -> str | None:
        """A tool may print its stack or its state after the line that says what is wrong."""
        complaints = list(filter(_COMPLAINT.search, self.last_words)) or self.last_words
        return complaints[-1] if complaints else None


@dataclass
class Report:
    """`said` has the rest of each line that is no incident, by the line's first word."""

    incidents: list[Incident]
    said: dict[str, list[str]]
    output: str

    @property
    def fatal(self) -> Incident | None:
        fatal = ("crash", "hang", "sanitizer", "exit")
        return next((incident for incident in self.incidents if incident.kind in fatal), None)

    @property
    def registered(self) -> list[str]:
        numbers = set(map(int, self.said.get("registered", ())))
        return [name for name in settable_callbacks() if event_number(name) in numbers]

    @property
    def samples(self) -> int:
        """The signals that were sent, in a play that reached its end."""
        return int(self.said.get("done", ["0"])[0])


def read_tail(stream: IO[bytes], start: int = 0) -> str:
    stream.seek(max(start, stream.seek(0, os.SEEK_END) - _OUTPUT_KEPT))
    return stream.read().decode(errors="replace")


def lines_of(text: str) -> list[str]:
    """Those that are not empty, fit to be shown."""
    lines = filter(None, map(str.strip, without_secrets(text).splitlines()))
    return [_PROGRAM_NAME.sub("", line)[:_LONGEST_LINE] for line in lines]


def read_report(data: bytes, ending: Ending, printed: IO[bytes]) -> Report:
    line, used, printed_before, name = _HEAD.unpack_from(data)
    doing, output = name.partition(b"\0")[0].decode(errors="replace"), read_tail(printed)
    report = Report([], {}, output)
    sanitizer = _SANITIZER.search(output)
    found = f"{sanitizer[1]}: {sanitizer[2]}" if sanitizer else "a sanitizer's report"
    text = data[_HEAD.size : _HEAD.size + used].partition(b"\0")[0].decode(errors="replace")
    for word, _, rest in (each.partition(" ") for each in text.splitlines()):
        if word == "frame" and report.incidents:
            offset, _, module = rest.partition(" ")
            report.incidents[-1].frames.append((module, int(offset)))
        elif word == "address":
            report.incidents[-1].address = rest
        elif word == "misuse":
            kind, at, callback, what = rest.split(" ", 3)
            report.incidents.append(Incident(kind, what, callback.strip("-"), int(at)))
        elif word == "sanitizer" or (word == "signal" and sanitizer):
            report.incidents.append(Incident("sanitizer", found, doing, line))
        elif word == "signal":
            report.incidents.append(Incident("crash", signal_name(int(rest)), doing, line))
        elif word in ("hang", "exit", "allocation"):
            report.incidents.append(Incident(word, "", doing, line))
        else:
            report.said.setdefault(word, []).append(rest)
    if missing := _UNDEFINED_SYMBOL.search(output):
        report.said.setdefault("unloadable", []).append(f"nothing defines {missing[1]}")
    elif not report.fatal and _is_unexplained(report, ending):
        # The tool has signal handlers of its own, or left through _exit.
        kind = "hang" if ending.timeout else "crash" if ending.signal_name else "exit"
        what = found if sanitizer else ending.signal_name or ""
        report.incidents.append(Incident("sanitizer" if sanitizer else kind, what, doing, line))
    if (fatal := report.fatal) and (fatal.kind == "exit" or fatal.what == "SIGABRT"):
        fatal.last_words = lines_of(read_tail(printed, printed_before))
    return report


def _is_unexplained(report: Report, ending: Ending) -> bool:
    reasons = ("declined", "left", "relieved", "unable", "unloadable", "no-tool", "bad-setup")
    if any(reason in report.said for reason in reasons):
        return False
    return "done" not in report.said or ending.status < 0

"""Reads what c/watch.c reports of one process."""

import re
import struct
from dataclasses import dataclass, field

from ompt_lint.execute.process import Ending
from ompt_lint.trace.readers.compact import signal_name

REPORT_BYTES = 1 << 16
_HEAD = struct.Struct("=II32s")
_SANITIZER = re.compile(r"SUMMARY: (\w+Sanitizer): ([a-z][a-z -]*[a-z]|[A-Z]+)")
_UNDEFINED_SYMBOL = re.compile(r"symbol lookup error: .*undefined symbol: (\S+)")

# A module's path, and the offset of a return address in it.
Frame = tuple[str, int]


@dataclass
class Incident:
    """`kind` is `crash`, `hang`, `sanitizer`, `exit`, `growth` or a kind of misuse.

    `doing` is the callback that was running, and `line` the script's.
    """

    kind: str
    what: str
    doing: str
    line: int
    frames: list[Frame] = field(default_factory=list)
    address: str | None = None


@dataclass
class Report:
    """`said` has the rest of each line that is no incident, by the line's first word."""

    incidents: list[Incident]
    said: dict[str, list[str]]
    output: str

    @property
    def failure(self) -> Incident | None:
        fatal = ("crash", "hang", "sanitizer", "exit")
        return next((incident for incident in self.incidents if incident.kind in fatal), None)


def read_report(data: bytes, ending: Ending, output: str) -> Report:
    line, used, name = _HEAD.unpack_from(data)
    doing = name.partition(b"\0")[0].decode(errors="replace")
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
        elif word in ("hang", "exit"):
            report.incidents.append(Incident(word, "", doing, line))
        else:
            report.said.setdefault(word, []).append(rest)
    if missing := _UNDEFINED_SYMBOL.search(output):
        report.said.setdefault("unloadable", []).append(f"nothing defines {missing[1]}")
    elif not report.failure and _is_unexplained(report, ending):
        # The tool has signal handlers of its own, or left through _exit.
        kind = "hang" if ending.timeout else "crash" if ending.signal_name else "exit"
        what = found if sanitizer else ending.signal_name or ""
        report.incidents.append(Incident("sanitizer" if sanitizer else kind, what, doing, line))
    return report


def _is_unexplained(report: Report, ending: Ending) -> bool:
    reasons = ("declined", "left", "relieved", "unable", "unloadable", "no-tool")
    if any(reason in report.said for reason in reasons):
        return False
    return "done" not in report.said or ending.status < 0

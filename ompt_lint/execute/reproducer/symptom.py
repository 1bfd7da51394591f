"""Turns a failure into something that a script can count in the lines that a tool prints."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import takewhile

from ompt_lint.execute.bench import Result
from ompt_lint.execute.reproducer.lines import Line, printed, printed_lines
from ompt_lint.execute.reproducer.tool import printed_fields
from ompt_lint.model.judge import Failure, subject_event
from ompt_lint.trace.events import Event
from ompt_lint.trace.requirements import Violation

# What tells the records of an inquiry apart, as enumerated arguments do for events.
_CONTEXT = ("during", "level", "entry", "what", "callback", "beside", "tool", "call", "phase")
_SPECIAL = re.compile(r"[][.\\*^$()+?{}|]")


@dataclass(frozen=True)
class Symptom:
    """A run is right if `least` to `most` of its lines match `pattern`, an extended expression."""

    event: str
    pattern: str
    words: str
    least: int = 0
    most: int | None = None


def symptom_of(result: Result, failure: Failure, names: Collection[str]) -> Symptom:
    """`names` are the events and records that the reproducer prints."""
    events = list(result.events)
    if failure.requirement == "start.before-routine":
        events = list(takewhile(lambda event: event is not failure.first.event, events))
    lines = printed_lines(events, names)
    # The same defect at other steps shows in the same count.
    kin = [v for f in result.findings if f.requirement == failure.requirement for v in f.violations]
    sought = _sought(failure.first, events, lines)
    pattern = _pattern(sought)
    seen = sum(bool(re.search(pattern, _text(line))) for line in lines.values())
    wrong = sum(_sought(each, events, lines) == sought for each in kin)
    words = " ".join([sought["event"], *(f"{k}={v}" for k, v in sought.items() if k != "event")])
    if "=!" in words:
        return Symptom(
            sought["event"], pattern, words.replace("=!", " other than ") + "|KIND", most=0
        )
    if _is_absence(failure.first):
        return Symptom(sought["event"], pattern, words.replace("~", ""), least=seen + wrong)
    return Symptom(sought["event"], pattern, words, most=max(seen - wrong, 0))


def _is_absence(violation: Violation) -> bool:
    missing_chunk = violation.rule == "work-coverage" and violation.wanted is not None
    return violation.rule == "missing-event" or missing_chunk


def _sought(violation: Violation, events: list[Event], lines: Mapping[int, Line]) -> Line:
    """The fields of the lines that are missing, or of those that should not be there."""
    if _is_absence(violation):
        name, wanted = subject_event(violation), violation.wanted or {}
        sought = {"event": name}
        for field in (f for f in printed_fields(name) if f.name in wanted):
            # Other flags may stand beside the wanted ones, and a loop's type may name its schedule.
            loose = field.kind == "flags" or wanted[field.name] == "ompt_work_loop"
            sought[field.name] = "~" * loose + printed(field, wanted[field.name])
        return sought
    event, argument = violation.event, violation.subject.partition(" ")[0]
    if argument == "codeptr_ra":
        later = (e for e in events if e["line"] > event["line"] and e["thread"] == event["thread"])
        event, argument = next(later), "return_address"
    line = lines.get(event["line"], {"event": event["event"]})
    kinds = {field.name: field.kind for field in printed_fields(event["event"])}
    if event["event"] in ("answer", "result"):
        kept = {"found"} if event["event"] == "answer" else set()
    elif argument.endswith("_frame_flags"):
        # Flags that were never set differ from run to run, so any will do but the right owner
        # with a kind.
        frame, right = argument.removesuffix("_flags"), str(violation.expected).split()[0]
        owner = right.removeprefix("ompt_frame_")
        return {"event": event["event"], frame: line[frame], argument: f"!{owner}"}
    elif event["event"].endswith("_info"):
        kept = {argument}
    else:
        # Without an argument to blame, the roles of the ids are what sets the event apart.
        by_ids = argument not in line and violation.rule != "unexpected-event"
        wanted_kinds = ("enum", "flags", "id") if by_ids else ("enum", "flags")
        kept = {argument, *(name for name, kind in kinds.items() if kind in wanted_kinds)}
    return {name: text for name, text in line.items() if name in ("event", *_CONTEXT, *kept)}


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda match: "\\" + match[0], text)


def _pattern(sought: Line) -> str:
    pattern = f": {sought['event']}"
    for name, text in list(sought.items())[1:]:
        if text.startswith("~"):
            value = "".join(f"[^ ]*{_escaped(flag)}" for flag in text[1:].split("|")) + "[^ ]*"
        elif text.startswith("!"):
            value = f'"([^{text[1]}][^"]*|{text[1:]})"'
        else:
            value = "[0-9]*" * text.startswith("(") + _escaped(text)
        pattern += f"( .*)? {name}={value}"
    return pattern + "( |$)"


def _text(line: Line) -> str:
    return " ".join([f": {line['event']}", *(f"{k}={v}" for k, v in list(line.items())[1:])])

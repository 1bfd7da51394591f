"""Lays the events around a failure out from top to bottom, with a lane for each thread.

Every event has its words beside it, so the picture needs no pointer.
"""

import textwrap
from dataclasses import dataclass, field

from ompt_lint.execute.results import Result
from ompt_lint.model.judge.failures import Failure
from ompt_lint.trace.codecs import show
from ompt_lint.trace.events import BEGIN, END, Event, describe, event_fields
from ompt_lint.trace.inquiry import inquiry_records
from ompt_lint.trace.violations import Violation
from ompt_lint.trace.wording import subject_of, summary_of

BEFORE, AFTER = 11, 5
_ROW, _LANE, _TOP, _LEFT = 19, 26, 30, 16
_CHARACTER, _COLUMNS = 7.3, 92
_OPENS, _CLOSES = ("parallel_begin",), ("parallel_end",)


@dataclass(frozen=True)
class Row:
    """`style` is `event`, `step`, `wrong` or `missing`. `notes` say what is wrong."""

    x: int
    y: int
    style: str
    text: str
    notes: list[str]


@dataclass
class Timeline:
    """`spans` are the regions of each lane, as x, top and height."""

    text_x: int
    width: int = 0
    height: int = _TOP
    omitted: int = 0
    lanes: dict[int, int] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    spans: list[tuple[int, int, int]] = field(default_factory=list)
    line_height: int = _ROW

    def add(self, thread: int, style: str, text: str, note: str = "") -> int:
        first, *rest = textwrap.wrap(text, _COLUMNS) or [""]
        notes = [*rest, *textwrap.wrap(note, _COLUMNS)]
        self.rows.append(Row(self.lanes[thread], self.height, style, first, notes))
        longest = max(map(len, [first, *notes]))
        self.width = max(self.width, self.text_x + int(longest * _CHARACTER) + 8)
        self.height += _ROW * (1 + len(notes))
        return self.rows[-1].y


def timeline(result: Result, failure: Failure) -> Timeline:
    violation = failure.first
    chunk_follows = _last_of_the_loop(result, violation)
    place = (chunk_follows or violation.event)["line"]
    events = [e for e in result.events if e["line"] == place or _is_shown(e)]
    at = next((i for i, event in enumerate(events) if event["line"] == place), len(events) - 1)
    shown = events[max(0, at - BEFORE) : at + AFTER + 1]
    threads = sorted({event["thread"] for event in shown})
    picture = Timeline(_LEFT + len(threads) * _LANE, omitted=len(events) - len(shown))
    picture.lanes = {thread: _LEFT + i * _LANE for i, thread in enumerate(threads)}
    opened: dict[int, list[int]] = {thread: [] for thread in threads}
    for event in shown:
        thread, style, note = event["thread"], "step" if event["event"] == "mark" else "event", ""
        absent = violation.rule == "missing-event" or (
            violation.rule == "work-coverage" and violation.wanted
        )
        # What is missing from an open region belongs after its start, else before the event.
        follows = chunk_follows or event.get("phase") == "enter" or violation.problem == "no-end"
        lacked = _words(violation.wanted) if violation.wanted else subject_of(violation)
        missing = event["line"] == place and absent and f"missing: {lacked}"
        if missing and not follows:
            picture.add(thread, "missing", missing)
        elif event["line"] == place and not absent:
            style, note = "wrong", f"wrong: {summary_of(violation)}"
        y = picture.add(
            thread,
            style,
            _step_words(result, event) if event["event"] == "mark" else _words(event),
            note,
        )
        if missing and follows:
            picture.add(thread, "missing", missing)
        if event["event"] in _OPENS or event.get("endpoint") == BEGIN:
            opened[thread].append(y)
        elif event["event"] in _CLOSES or event.get("endpoint") == END:
            top = opened[thread].pop() if opened[thread] else _TOP - _ROW // 2
            picture.spans.append((picture.lanes[thread], top, y - top))
    for thread, tops in opened.items():
        picture.spans += ((picture.lanes[thread], top, picture.height - top) for top in tops)
    return picture


def _last_of_the_loop(result: Result, violation: Violation) -> Event | None:
    """A missing chunk belongs after its loop's begin, and after the chunks that did come."""
    if violation.subject.get("event") != "dispatch" or not violation.wanted:
        return None
    step, thread = violation.event.get("step"), violation.event["thread"]
    own = (e for e in reversed(result.events) if e.get("step") == step and e["thread"] == thread)
    return next(
        (e for e in own if e["event"] in ("work", "dispatch") and e.get("endpoint") != END), None
    )


def _is_shown(event: Event) -> bool:
    if event["event"] == "mark":
        return event["phase"] in ("enter", "begin") and bool(event.get("step"))
    return event["event"] not in ("exit", *inquiry_records())


def _words(event: Event) -> str:
    fields = event_fields()[event["event"]].values()
    named = (f.name for f in fields if f.name in event and f.kind != "address" and not f.enum)
    arguments = (f"{name}={show(event[name])}" for name in named if name != "wait_id")
    return " ".join([describe(event).replace("ompt_", ""), *arguments])


def _step_words(result: Result, mark: Event) -> str:
    step = result.scenario.steps.get(mark.get("step", 0), result.scenario.root)
    verbs = {
        "enter": "meets",
        "begin": "starts the body of",
        "end": "ends the body of",
        "leave": "leaves",
    }
    return f"the program {verbs[mark['phase']]} {step.path}"

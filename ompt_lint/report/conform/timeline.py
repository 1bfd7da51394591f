"""Lays a failing run out as a lane for each thread. Across is the order of events, not time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ompt_lint.execute.bench import Result
from ompt_lint.trace.events import BEGIN, END, Event, describe, spell_out

MAX_EVENTS = 160
_STEP = 14
_ROW = 15
_MARGIN = 70
_CHARACTER = 6
_OPENS = {"parallel_begin": "parallel", "thread_begin": "thread"}
_CLOSES = {"parallel_end": "parallel", "thread_end": "thread"}


@dataclass
class Shape:
    """A region's bar, or a single event's tick."""

    x: int
    y: int
    width: int
    family: str
    label: str
    title: str
    wrong: bool


@dataclass
class Timeline:
    width: int = 0
    height: int = 0
    omitted: int = 0
    lanes: list[tuple[str, int]] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    flags: list[tuple[int, int, str]] = field(default_factory=list)


def timeline(result: Result) -> Timeline:
    """Shows the events around the first failure."""
    notes = {v.event["line"]: v.subject for f in result.failures for v in f.violations}
    events = [e for e in result.events if e["event"] not in ("mark", "exit") or e["line"] in notes]
    first = next((i for i, event in enumerate(events) if event["line"] in notes), 0)
    start = max(0, min(first - MAX_EVENTS // 2, len(events) - MAX_EVENTS))
    shown = events[start : start + MAX_EVENTS]
    picture = Timeline(_MARGIN + (len(shown) + 1) * _STEP, 4, len(events) - len(shown))
    for thread in sorted({event["thread"] for event in shown}):
        placed = [(_MARGIN + i * _STEP, e) for i, e in enumerate(shown) if e["thread"] == thread]
        _add_lane(picture, f"thread {thread}" if thread else "process", placed, notes)
    return picture


def _add_lane(
    picture: Timeline, name: str, placed: Sequence[tuple[int, Event]], notes: dict[int, str]
) -> None:
    top, rows = picture.height + _ROW, 1
    stack: list[Shape] = []
    for x, event in placed:
        kind, wrong = event["event"], event["line"] in notes
        family = _OPENS.get(kind) or _CLOSES.get(kind) or kind
        if wrong:
            picture.flags.append((x, top - 3, notes[event["line"]]))
        if kind == "mark":
            continue
        closes = kind in _CLOSES or event.get("endpoint") == END
        opened = next((shape for shape in reversed(stack) if shape.family == family), None)
        if closes and opened:
            opened.width = x - opened.x + _STEP - 2
            opened.title += "\n" + _title(event)
            opened.wrong |= wrong
            del stack[stack.index(opened) :]
            continue
        label = describe(event).replace("ompt_", "").removesuffix(" begin")
        shape = Shape(x, top + len(stack) * _ROW, _STEP - 4, family, label, _title(event), wrong)
        picture.shapes.append(shape)
        rows = max(rows, len(stack) + 1)
        if kind in _OPENS or event.get("endpoint") == BEGIN:
            shape.width = picture.width - x
            stack.append(shape)
    for shape in picture.shapes:
        shape.label = shape.label[: max(0, (shape.width - 6) // _CHARACTER)]
    picture.lanes.append((name, top))
    picture.height = top + rows * _ROW + 4


def _title(event: Event) -> str:
    return f"line {event['line']}: {spell_out(event)}"

"""What a reproducer's tool would have printed for a recorded trace. See c/printer.c."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ompt_lint.execute.reproducer.tool import printed_fields
from ompt_lint.trace.context import BODY_DONE
from ompt_lint.trace.events import BEGIN, Event, Field, show

_DEEPEST = 64
# Each field's text. An id has only its role, since its number differs from run to run.
Line = dict[str, str]


@dataclass
class _Object:
    below: int = 0
    region: int = 0
    state: str | None = None


@dataclass
class _Thread:
    current: int = 0
    new_region: int = 0
    during: str = ""
    outer: list[int] = field(default_factory=list)


def printed(field: Field, value: object) -> str:
    if field.codec.name == "dependences" and isinstance(value, list):
        return ",".join(str(item["dependence_type"]) for item in value)
    return f'"{value}"' if field.kind == "text" and value is not None else show(value)


def printed_lines(events: Iterable[Event], names: Collection[str]) -> dict[int, Line]:
    """By the line of the trace, for the events and records that `names` has."""
    known: dict[int, _Object] = defaultdict(_Object)
    threads: dict[int, _Thread] = defaultdict(_Thread)
    lines = {}
    for event in (each for each in events if each["event"] in names):
        thread, line = threads[event["thread"]], {"event": event["event"]}
        if event["event"] in ("task_info", "parallel_info"):
            line["during"] = f'"{thread.during}"'
        for each in (f for f in printed_fields(event["event"]) if f.name in event):
            value = event[each.name]
            line[each.name] = (
                _role(value, thread, known) if each.kind == "id" else printed(each, value)
            )
        lines[event["line"]] = line
        _follow(event, thread, known)
    return lines


def _role(id: int | None, thread: _Thread, known: dict[int, _Object]) -> str:
    if not id:
        return "NULL" if id is None else "none"
    task, region = thread.current, known[thread.current].region
    for level in range(_DEEPEST):
        if id in (task, region):
            return f"({'task' if id == task else 'region'}-level-{level})"
        task, region = known[task].below, known[known[region].below].region
    return f"({'new-region' if id == thread.new_region else known[id].state or 'other'})"


def _follow(event: Event, thread: _Thread, known: dict[int, _Object]) -> None:
    name = event["event"]
    region, task = (event.get(key) or 0 for key in ("parallel_data", "task_data"))
    if name == "thread_info":
        thread.during = event["during"]
    elif name == "parallel_begin" and region:
        thread.new_region, known[region].below = region, thread.current
    elif name == "parallel_end":
        thread.new_region, known[region].state = 0, "ended"
    elif name == "implicit_task" and event["endpoint"] == BEGIN:
        thread.outer.append(thread.current)
        thread.current, thread.new_region = task, 0
        known[task] = _Object(known[region].below, region, "running") if task else _Object()
    elif name == "implicit_task":
        known[task].state, thread.current = "ended", thread.outer.pop() if thread.outer else 0
    elif name == "task_schedule":
        over = event["prior_task_status"] in BODY_DONE
        known[event["prior_task_data"] or 0].state = "ended" if over else None
        if following := event["next_task_data"]:
            if following not in (thread.current, known[thread.current].below):
                known[following] = _Object(thread.current, known[thread.current].region)
            thread.current, known[following].state = following, "running"

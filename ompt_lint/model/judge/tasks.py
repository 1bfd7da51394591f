"""Holds the events about explicit tasks to what the program's tasks really did."""

from collections import defaultdict
from collections.abc import Iterator

from ompt_lint.model.constructs.loops import INNER_ITERATION
from ompt_lint.model.constructs.tasks import VARIABLE_BYTES
from ompt_lint.model.judge.passages import Passage, Passages
from ompt_lint.model.steps import ALL_MEMORY
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.state.switches import TASK_CALLBACKS
from ompt_lint.trace.violations import (
    Term,
    Violation,
    violation,
    wrong_argument,
)

_FULFILLED = ("ompt_task_early_fulfill", "ompt_task_late_fulfill")
_SCHEDULE = {"event": "task_schedule"}
_DEPENDENCE_TYPE = "ompt_dependence_type_"


def task_violations(passages: Passages, header: Header) -> Iterator[Violation]:
    for run in passages.runs:
        if run.pattern == "doacross":
            yield from _doacross(run)
        elif run.step["depends"]:
            yield from _dependences(run)
    if not header.always(*TASK_CALLBACKS):
        return
    yield from _current_tasks(passages)
    yield from _statuses(passages)
    yield from _dependence_pairs(passages)
    yield from _creators(passages)
    if header.always("task_dependence"):
        yield from _unfulfilled_dependences(passages)
    if header.always("cancel"):
        yield from _discards(passages)


def _current_tasks(passages: Passages) -> Iterator[Violation]:
    reported = set()
    for mark, task in passages.marks:
        current = mark.get("current_task")
        if task.id is not None and current != task.id and task not in reported:
            reported.add(task)
            expected = Term(
                "task" if task.id else "task-of-step", {"id": task.id, "kind": task.step.kind}
            )
            fields = {
                "expected": expected,
                "found": Term("task", {"id": current}),
                "about": _SCHEDULE,
            }
            yield violation("tasks.schedule", "wrong-binding", mark, "running-task", **fields)


def _statuses(passages: Passages) -> Iterator[Violation]:
    fulfilments: dict[Passage, list[Event]] = defaultdict(list)
    for event, node in passages.schedules:
        status = event["prior_task_status"]
        run = passages.creator.get(event["prior_task_data"])
        possible = {
            "ompt_task_yield": bool(node and node.step.kind == "taskyield"),
            "ompt_task_cancel": bool(run and run.step["may_skip"]),
            "ompt_task_detach": bool(run and run.step["detach"] == "parent"),
            "ompt_task_early_fulfill": bool(run and run.step["detach"]),
            "ompt_task_late_fulfill": bool(run and run.step["detach"] == "parent"),
        }
        if node and node.step.kind == "taskyield" and not node.step["in_untied"]:
            # Only the task that met the construct yields. Those that it makes way for do not.
            possible["ompt_task_switch"] = event["prior_task_data"] != node.task.id
        if run and status in _FULFILLED:
            fulfilments[run].append(event)
        if not possible.get(status, True):
            expected = Term("possible-status")
            yield wrong_argument("tasks.status", event, "prior_task_status", expected, status)
    for run in passages.runs:
        if run.step["detach"] and not fulfilments[run]:
            yield violation(
                "tasks.fulfill", "missing-event", run.mark, "fulfilment", about=_SCHEDULE
            )


def _doacross(run: Passage) -> Iterator[Violation]:
    dimensions = run.step["dimensions"]
    for event, kind in zip(reversed(run.events("dependences")), ("source", "sink"), strict=False):
        listed = [_listed(item) for item in event.get("deps", ())]
        found, task = [each for _, each in listed], event["task_data"]
        if found != [kind] * dimensions or task != event.get("current_task", task):
            yield wrong_argument(
                "locks.doacross",
                event,
                "deps",
                Term("doacross", {"type": kind}),
                Term("dependences", {"items": found}),
            )
        elif run.within and run.step.outer["increment"] == 1:
            vector = run.within.value - (kind == "sink"), INNER_ITERATION
            for logical, (given, _) in zip(vector, listed, strict=False):
                # The logical iteration, or the index of a loop that counts from 1.
                if logical >= 0 and given not in (logical, logical + 1):
                    right, wrong = (Term("iteration", {"value": n}) for n in (logical, given))
                    yield wrong_argument("locks.doacross", event, "deps", right, wrong)


def _dependences(run: Passage) -> Iterator[Violation]:
    announced = run.events("dependences")
    assert run.step.parent
    variables = run.step.parent.variables
    names = {
        run.mark.get("value", 0) + i * VARIABLE_BYTES: name for i, name in enumerate(variables)
    }
    wanted = sorted(f"{_merged(kind)}: {name}" for name, kind in run.step.dependences.items())
    created = [event["new_task_data"] for event in run.events("task_create")]
    for event in announced:
        listed = map(_listed, event.get("deps", ()))
        found = sorted(
            f"{_merged(kind.removesuffix('_all_memory'))}: {ALL_MEMORY}"
            if kind.endswith("_all_memory")
            else f"{_merged(kind)}: {names.get(address, 'another address')}"
            for address, kind in listed
        )
        if found != wanted or event.get("ndeps") != len(wanted):
            items = Term("dependences", {"items": found})
            yield wrong_argument("tasks.dependences", event, "deps", wanted, items)
        if created and created[-1] and event.get("current_task") == created[-1]:
            yield violation("tasks.dependences", "unexpected-event", event, "after-start")
        if created and event["task_data"] not in created:
            expected = Term("new-task", {"value": created[-1]})
            yield wrong_argument(
                "tasks.dependences",
                event,
                "task_data",
                expected,
                event["task_data"],
                rule="wrong-binding",
            )


def _listed(item: object) -> tuple[int, str]:
    fields = item if isinstance(item, dict) else {}
    variable = fields.get("variable")
    kind = str(fields.get("dependence_type")).removeprefix(_DEPENDENCE_TYPE)
    return variable if isinstance(variable, int) else 0, kind


def _merged(kind: str) -> str:
    """out and inout order tasks alike, and compilers do not keep them apart."""
    return "inout" if kind == "out" else kind


def _dependence_pairs(passages: Passages) -> Iterator[Violation]:
    for event in passages.announcements:
        if event["event"] != "task_dependence":
            continue
        source = passages.creator.get(event["src_task_data"])
        sink = passages.creator.get(event["sink_task_data"])
        if not (
            source
            and sink
            and source.within is sink.within
            and source.step.number < sink.step.number
            and sink.step.conflicts(source.step, shared_types=("in",))
        ):
            yield violation("tasks.dependence-pair", "unexpected-event", event, "independent")


def _unfulfilled_dependences(passages: Passages) -> Iterator[Violation]:
    """An antecedent whose code was not over when a task had been created must have been named."""
    sinks = (e["sink_task_data"] for e in passages.announcements if e["event"] == "task_dependence")
    announced = {passages.creator.get(sink) for sink in sinks}
    runs = {(run.within, run.step): run for run in passages.runs if run.step["depends"]}
    for (within, step), run in runs.items():
        if step.kind != "task" or not run.last_mark or run in announced or step["may_skip"]:
            continue
        ends = (body.last_mark for each in step.antecedents() for body in runs[within, each].bodies)
        if any(end and end["line"] > run.last_mark["line"] for end in ends):
            wanted = {"event": "task_dependence"}
            yield violation(
                "tasks.dependence-announced",
                "missing-event",
                run.mark,
                "unannounced",
                wanted=wanted,
            )


def _creators(passages: Passages) -> Iterator[Violation]:
    """The monitors let a taskloop's task create on its creator's behalf. A step's cannot."""
    for run in passages.runs:
        for event in run.events("task_create"):
            if (
                "delegating_task" in event
                and event["delegating_task"] == event["encountering_task_data"] != run.task.id
            ):
                compared = "encountering_task_data", run.task.id, event["delegating_task"]
                yield wrong_argument("tasks.binding", event, *compared, rule="wrong-binding")


def _discards(passages: Passages) -> Iterator[Violation]:
    discarded = set()
    for event in passages.announcements:
        if event["event"] == "cancel" and "ompt_cancel_discarded_task" in event["flags"]:
            run = passages.creator.get(event["task_data"])
            discarded.add(run)
            if not run or not run.step["may_skip"] or event["task_data"] in run.in_tasks:
                yield violation("cancel.discarded", "unexpected-event", event, "not-discarded")
    for run in passages.runs:
        if (
            run.pattern == "task"
            and run.step["may_skip"]
            and not run.bodies
            and run not in discarded
        ):
            about = {"event": "cancel", "flags": ("ompt_cancel_discarded_task",)}
            yield violation("cancel.discarded", "missing-event", run.mark, "never-ran", about=about)

"""Holds the events about explicit tasks to what the program's tasks really did."""

from collections import defaultdict
from collections.abc import Iterator

from ompt_lint.model.execution import Execution, Run
from ompt_lint.model.totals import violation
from ompt_lint.trace.context import TASK_CALLBACKS
from ompt_lint.trace.events import Event, Header, describe, show
from ompt_lint.trace.requirements import Violation

_FULFILLED = ("ompt_task_early_fulfill", "ompt_task_late_fulfill")
_DEPENDENCE_TYPE = "ompt_dependence_type_"
_VARIABLE_BYTES = 8


def task_violations(execution: Execution, header: Header) -> Iterator[Violation]:
    for run in execution.runs:
        if run.step["depends"] or run.pattern == "doacross":
            yield from _dependences(run)
    if not header.always(*TASK_CALLBACKS):
        return
    yield from _current_tasks(execution)
    yield from _statuses(execution)
    yield from _dependence_pairs(execution)
    if header.always("cancel"):
        yield from _discards(execution)


def _current_tasks(execution: Execution) -> Iterator[Violation]:
    reported = set()
    for mark, task in execution.marks:
        current = mark.get("current_task")
        if task.id is not None and current != task.id and task not in reported:
            reported.add(task)
            yield violation(
                "tasks.schedule",
                "wrong-binding",
                mark,
                "the task that the events say is running",
                expected=f"task {task.id}" if task.id else f"the task of this {task.step.kind}",
                found=f"task {show(current)}",
            )


def _statuses(execution: Execution) -> Iterator[Violation]:
    fulfilments: dict[Run, list[Event]] = defaultdict(list)
    for event, node in execution.schedules:
        status = event["prior_task_status"]
        run = execution.creator.get(event["prior_task_data"])
        possible = {
            "ompt_task_yield": bool(node and node.step.kind == "taskyield"),
            "ompt_task_cancel": bool(run and run.step["may_skip"]),
            "ompt_task_detach": bool(run and run.step["detach"] == "parent"),
            "ompt_task_early_fulfill": bool(run and run.step["detach"]),
            "ompt_task_late_fulfill": bool(run and run.step["detach"] == "parent"),
        }
        if run and status in _FULFILLED:
            fulfilments[run].append(event)
        if not possible.get(status, True):
            details = {"expected": "a status that this task can have", "found": status}
            subject = "prior_task_status of task_schedule"
            yield violation("tasks.status", "wrong-argument", event, subject, **details)
    for run in execution.runs:
        if run.step["detach"] and not fulfilments[run]:
            subject = "task_schedule for the fulfilment of this task's event"
            yield violation("tasks.fulfill", "missing-event", run.mark, subject)


def _dependences(run: Run) -> Iterator[Violation]:
    announced = run.events("dependences")
    if run.pattern == "doacross":
        for event, kind in zip(reversed(announced), ("source", "sink"), strict=False):
            found = [_listed(item)[1] for item in event.get("deps", ())]
            if found != [kind] or event["task_data"] != event.get(
                "current_task", event["task_data"]
            ):
                details = {"expected": f"one {kind} of the current task", "found": show(found)}
                yield violation("locks.doacross", "wrong-argument", event, "deps", **details)
        return
    assert run.step.parent
    variables = run.step.parent.variables
    names = {
        run.mark.get("value", 0) + i * _VARIABLE_BYTES: name for i, name in enumerate(variables)
    }
    wanted = sorted(f"{_merged(kind)}: {name}" for name, kind in run.step.dependences.items())
    created = [event["new_task_data"] for event in run.events("task_create")]
    for event in announced:
        listed = map(_listed, event.get("deps", ()))
        found = sorted(
            f"{_merged(kind)}: {names.get(address, address)}" for address, kind in listed
        )
        if found != wanted or event.get("ndeps") != len(wanted):
            details = {"expected": show(wanted), "found": show(found)}
            yield violation("tasks.dependences", "wrong-argument", event, "deps", **details)
        if created and created[-1] and event.get("current_task") == created[-1]:
            subject = "dependences after its task has started"
            yield violation("tasks.dependences", "unexpected-event", event, subject)
        if created and event["task_data"] not in created:
            details = {
                "expected": f"{created[-1]} (the new task)",
                "found": show(event["task_data"]),
            }
            subject = "task_data of dependences"
            yield violation("tasks.dependences", "wrong-binding", event, subject, **details)


def _listed(item: object) -> tuple[int, str]:
    fields = item if isinstance(item, dict) else {}
    variable = fields.get("variable")
    kind = str(fields.get("dependence_type")).removeprefix(_DEPENDENCE_TYPE)
    return variable if isinstance(variable, int) else 0, kind


def _merged(kind: str) -> str:
    """out and inout order tasks alike, and compilers do not keep them apart."""
    return "inout" if kind == "out" else kind


def _dependence_pairs(execution: Execution) -> Iterator[Violation]:
    for event in execution.announcements:
        if event["event"] != "task_dependence":
            continue
        source = execution.creator.get(event["src_task_data"])
        sink = execution.creator.get(event["sink_task_data"])
        if not (
            source
            and sink
            and source.within is sink.within
            and source.step.number < sink.step.number
            and any(
                name in source.step.dependences and {kind, source.step.dependences[name]} != {"in"}
                for name, kind in sink.step.dependences.items()
            )
        ):
            subject = f"{describe(event)} between tasks that do not depend on each other"
            yield violation("tasks.dependence-pair", "unexpected-event", event, subject)


def _discards(execution: Execution) -> Iterator[Violation]:
    discarded = set()
    for event in execution.announcements:
        if event["event"] == "cancel" and "ompt_cancel_discarded_task" in event["flags"]:
            run = execution.creator.get(event["task_data"])
            discarded.add(run)
            if not run or not run.step["may_skip"] or event["task_data"] in run.in_tasks:
                subject = f"{describe(event)} for a task that is not discarded"
                yield violation("cancel.discarded", "unexpected-event", event, subject)
    for run in execution.runs:
        if (
            run.pattern == "task"
            and run.step["may_skip"]
            and not run.bodies
            and run not in discarded
        ):
            subject = "cancel(ompt_cancel_discarded_task) for a task that never ran"
            yield violation("cancel.discarded", "missing-event", run.mark, subject)

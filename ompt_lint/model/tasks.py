"""Holds the events about explicit tasks to what the program's tasks really did."""

from collections import defaultdict
from collections.abc import Iterator

from ompt_lint.model.constructs.loops import INNER_ITERATION
from ompt_lint.model.constructs.tasks import VARIABLE_BYTES
from ompt_lint.model.execution import Execution, Run
from ompt_lint.model.steps import ALL_MEMORY
from ompt_lint.model.totals import violation
from ompt_lint.trace.context import TASK_CALLBACKS
from ompt_lint.trace.events import Event, Header, describe, show
from ompt_lint.trace.requirements import Violation

_FULFILLED = ("ompt_task_early_fulfill", "ompt_task_late_fulfill")
_DEPENDENCE_TYPE = "ompt_dependence_type_"


def task_violations(execution: Execution, header: Header) -> Iterator[Violation]:
    for run in execution.runs:
        if run.pattern == "doacross":
            yield from _doacross(run)
        elif run.step["depends"]:
            yield from _dependences(run)
    if not header.always(*TASK_CALLBACKS):
        return
    yield from _current_tasks(execution)
    yield from _statuses(execution)
    yield from _dependence_pairs(execution)
    yield from _creators(execution)
    if header.always("task_dependence"):
        yield from _unfulfilled_dependences(execution)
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
        if node and node.step.kind == "taskyield" and not node.step["in_untied"]:
            # Only the task that met the construct yields. Those that it makes way for do not.
            possible["ompt_task_switch"] = event["prior_task_data"] != node.task.id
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


def _doacross(run: Run) -> Iterator[Violation]:
    dimensions = run.step["dimensions"]
    for event, kind in zip(reversed(run.events("dependences")), ("source", "sink"), strict=False):
        listed = [_listed(item) for item in event.get("deps", ())]
        found, task = [each for _, each in listed], event["task_data"]
        if found != [kind] * dimensions or task != event.get("current_task", task):
            expected = f"one {kind} of the current task" + " for each loop" * (dimensions > 1)
            details = {"expected": expected, "found": show(found)}
            yield violation("locks.doacross", "wrong-argument", event, "deps", **details)
        elif run.within and run.step.outer["increment"] == 1:
            vector = run.within.value - (kind == "sink"), INNER_ITERATION
            for logical, (given, _) in zip(vector, listed, strict=False):
                # The logical iteration, or the index of a loop that counts from 1.
                if logical >= 0 and given not in (logical, logical + 1):
                    details = {"expected": f"iteration {logical}", "found": f"iteration {given}"}
                    yield violation("locks.doacross", "wrong-argument", event, "deps", **details)


def _dependences(run: Run) -> Iterator[Violation]:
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
            and sink.step.conflicts(source.step, shared_types=("in",))
        ):
            subject = f"{describe(event)} between tasks that do not depend on each other"
            yield violation("tasks.dependence-pair", "unexpected-event", event, subject)


def _unfulfilled_dependences(execution: Execution) -> Iterator[Violation]:
    """An antecedent whose code was not over when a task had been created must have been named."""
    sinks = (
        e["sink_task_data"] for e in execution.announcements if e["event"] == "task_dependence"
    )
    announced = {execution.creator.get(sink) for sink in sinks}
    runs = {(run.within, run.step): run for run in execution.runs if run.step["depends"]}
    for (within, step), run in runs.items():
        if step.kind != "task" or not run.last_mark or run in announced or step["may_skip"]:
            continue
        ends = (body.last_mark for each in step.antecedents() for body in runs[within, each].bodies)
        if any(end and end["line"] > run.last_mark["line"] for end in ends):
            wanted = {"event": "task_dependence"}
            subject = "task_dependence for an antecedent that is still to finish"
            yield violation(
                "tasks.dependence-announced", "missing-event", run.mark, subject, wanted=wanted
            )


def _creators(execution: Execution) -> Iterator[Violation]:
    """The monitors let a taskloop's task create on its creator's behalf. A step's cannot."""
    for run in execution.runs:
        for event in run.events("task_create"):
            if (
                "delegating_task" in event
                and event["delegating_task"] == event["encountering_task_data"] != run.task.id
            ):
                subject = "encountering_task_data of task_create"
                details = {"expected": show(run.task.id), "found": show(event["delegating_task"])}
                yield violation("tasks.binding", "wrong-binding", event, subject, **details)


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

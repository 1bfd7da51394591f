"""What a pattern cannot say about a construct: values it must agree on, and a team's totals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ompt_lint.model.constructs.devices import INT_BYTES
from ompt_lint.model.execution import Body, Execution, Run
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, Event, Header, describe, show
from ompt_lint.trace.intervals import Intervals
from ompt_lint.trace.requirements import Violation, requirements

_CHUNKS = {
    "loop": ("worksharing.chunks", "ompt_dispatch_ws_loop_chunk"),
    "distribute": ("worksharing.distribute-chunks", "ompt_dispatch_distribute_chunk"),
    "taskloop": ("tasks.taskloop-chunks", "ompt_dispatch_taskloop_chunk"),
}
_ITERATION = "ompt_dispatch_iteration"
_CONSTRUCT_IDS = ("target_task_data", "target_data", "target_id")


def violation(requirement: str, rule: str, event: Event, subject: str, **more: Any) -> Violation:
    return Violation(requirements()[requirement], rule, event, subject, **more)


def total_violations(execution: Execution, header: Header) -> Iterator[Violation]:
    teams: dict[tuple[Step, Run | None], list[Run]] = defaultdict(list)
    for run in execution.runs:
        if run.pattern != "parallel":
            alone = run.pattern in ("taskloop", "taskgroup")
            teams[run.step, run if alone else run.task.team].append(run)
    for (step, _), runs in teams.items():
        if step.kind in _CHUNKS and header.ever("dispatch"):
            yield from _chunks(step, runs, complete=header.always("dispatch"))
        if step["reduction"] and header.always("reduction"):
            yield from _reduction(step, runs, execution)
        if step.kind == "cancel" and header.always("cancel"):
            yield from _activation(step, runs)
    for run in execution.runs:
        if run.pattern in ("lock", "critical", "ordered", "atomic", "failed_test"):
            yield from _wait_ids(run, execution)
        elif run.pattern in ("target", "target_data", "target_memory"):
            yield from _data_operations(run)
    yield from _thread_types(execution)
    if header.always("cancel"):
        yield from _barrier_detections(execution)


def _chunks(step: Step, runs: list[Run], complete: bool) -> Iterator[Violation]:
    """Chunks cover the loop once, and each announces the iterations that follow it."""
    requirement, kind = _CHUNKS[step.kind]
    shares = [
        share for run in runs for share in (run.in_tasks.values() if run.in_tasks else [run.items])
    ]
    covered = {kind: Intervals(), _ITERATION: Intervals()}
    for event in (item for share in shares for item in share if isinstance(item, dict)):
        if event["event"] != "dispatch":
            continue
        if event["kind"] not in covered:
            subject = "kind of dispatch"
            yield violation(
                requirement, "wrong-argument", event, subject, expected=kind, found=event["kind"]
            )
        elif again := covered[event["kind"]].add(*_bounds(event)):
            details = {"expected": "dispatched once", "found": "dispatched again"}
            yield violation(requirement, "work-coverage", event, f"iteration {again}", **details)
    if not complete:
        return
    cut_short = step["cancelled"] or step["may_skip"]
    for intervals in [each for each in covered.values() if each.total] or [covered[kind]]:
        if not cut_short and not intervals.is_exactly(step["count"]):
            yield violation(
                requirement,
                "work-coverage",
                runs[0].mark,
                "the set of dispatched iterations",
                expected=str(Intervals.whole(step["count"])),
                found=str(intervals),
                wanted={
                    "event": "dispatch",
                    "kind": kind,
                    "start": intervals.first_gap(),
                    "missing": max(step["count"] - intervals.total, 1),
                },
            )
            return
    if step["marked"]:
        for share in shares:
            yield from _announced(step, share, cut_short)


def _bounds(dispatch: Event) -> tuple[int, int]:
    if dispatch["kind"] == _ITERATION:
        return dispatch.get("instance", 0), 1
    return dispatch.get("start", 0), dispatch.get("iterations", 0)


def _announced(step: Step, share: Iterable[Event | Body], cut_short: bool) -> Iterator[Violation]:
    requirement = _CHUNKS[step.kind][0]
    # For chunks and for single iterations: the last dispatch, and how many bodies ran since.
    latest: dict[str, tuple[Event, int]] = {}
    for item in share:
        if isinstance(item, dict):
            if item["event"] == "dispatch":
                latest[item["kind"]] = (item, 0)
            continue
        announced = None
        for kind, (dispatch, done) in latest.items():
            start, length = _bounds(dispatch)
            # After its first iteration, a taskloop's chunk need not be contiguous.
            upcoming = item.value if done and step.kind == "taskloop" else start + done
            announced = upcoming if done < length else None
            latest[kind] = (dispatch, done + 1)
            if announced != item.value:
                break
        if announced != item.value:
            subject = "the iteration that dispatch announces here"
            details: dict[str, Any] = {"expected": str(item.value), "found": str(announced).lower()}
            details["wanted"] = {"event": "dispatch", "start": item.value}
            yield violation(requirement, "work-coverage", item.mark, subject, **details)
            return
    for dispatch, done in latest.values():
        start, length = _bounds(dispatch)
        if (done < length and not cut_short) or (length and start + length > step["count"]):
            subject = f"the number of iterations of {describe(dispatch)}"
            details = {"expected": str(done), "found": str(length)}
            yield violation(requirement, "work-coverage", dispatch, subject, **details)


def _reduction(step: Step, runs: list[Run], execution: Execution) -> Iterator[Violation]:
    """How many tasks combine values is the implementation's choice, but one must."""
    if step.kind in ("taskgroup", "taskloop"):
        # Tasks that all ran on one thread may have used the variable itself.
        group = [run for run in execution.runs if run.within and run.within.run in runs] + runs
        parts = [body for run in group for body in run.bodies if body.step.definition.creates_tasks]
        parts = [body for body in parts if body.step["in_reduction"] or body.step is step]
        if len({body.mark["thread"] for body in parts}) < 2:
            return
    if step["count"] != 0 and not any(run.events("reduction") for run in runs):
        wanted = {"event": "reduction", "kind": "ompt_sync_region_reduction", "endpoint": BEGIN}
        subject = "reduction on any thread of the team"
        yield violation(
            "worksharing.reduction", "missing-event", runs[0].mark, subject, wanted=wanted
        )


def _activation(step: Step, runs: list[Run]) -> Iterator[Violation]:
    """Someone must activate what the others detect. Other cancel steps may have."""
    events = [event for run in runs for event in run.events("cancel")]
    assert step.parent
    only_one = (
        step["construct"] != "taskgroup"
        and [s.kind for s in step.parent.steps].count("cancel") == 1
    )
    if events and only_one and not any("ompt_cancel_activated" in e["flags"] for e in events):
        yield violation("cancel.activated", "missing-event", events[0], "cancel that activates")


def _barrier_detections(execution: Execution) -> Iterator[Violation]:
    """A thread that leaves a cancelled region at a barrier has detected the cancellation there."""
    last_runs = {run.within: run for run in execution.runs if run.within}
    for body, run in last_runs.items():
        if body.step.kind != "parallel" or not body.step["cancelled"] or run.step["construct"]:
            continue
        rest = body.step.steps[body.step.steps.index(run.step) + 1 :]
        if any(step["only"] in (None, body.value) for step in rest) and not run.events("cancel"):
            wanted = {"event": "cancel", "flags": ("ompt_cancel_parallel", "ompt_cancel_detected")}
            place = run.last_mark or run.mark
            yield violation(
                "cancel.detected", "missing-event", place, describe(wanted), wanted=wanted
            )


def _wait_ids(run: Run, execution: Execution) -> Iterator[Violation]:
    named = [event for event in run.events() if "wait_id" in event]
    source = run
    while source.step is not (run.step["lock"] or run.step) and (outer := _enclosing(source)):
        source = outer
    known = [event for event in source.events() if "wait_id" in event]
    if source.step["shared"]:
        root = next(each for each in execution.runs if each.pattern == "scenario")
        known = root.events("lock_init")[int(source.step["nest"]) :] or known
    for event in named if known else ():
        if event["wait_id"] != known[0]["wait_id"]:
            yield violation(
                "locks.same-wait-id",
                "mismatched-pair",
                event,
                f"wait_id of {describe(event)}",
                expected=f"{known[0]['wait_id']} as on line {known[0]['line']}",
                found=str(event["wait_id"]),
            )


def _enclosing(run: Run) -> Run | None:
    return run.within.run if run.within else None


def _data_operations(run: Run) -> Iterator[Violation]:
    """With unified memory nothing need move, so only what does move is judged."""
    mapped = run.step["map"] or "tofrom"
    construct: Event = {}
    for event in run.events():
        if event["event"] in ("target", "target_emi"):
            construct = event
        if not event["event"].startswith("target_data_op"):
            continue
        optype = str(event["optype"])
        demands: Event = {name: construct[name] for name in _CONSTRUCT_IDS if name in construct}
        if "transfer" in optype:
            demands["bytes"] = run.step["elements"] * INT_BYTES
        for name, value in demands.items():
            if event.get(name, value) != value:
                subject = f"{name} of {describe(event)}"
                details = {"expected": show(value), "found": show(event[name])}
                yield violation("target.data-op", "wrong-argument", event, subject, **details)
        if any(f"transfer_{way}" in optype and way not in mapped for way in ("to", "from")):
            subject = f"{describe(event)} for map({mapped})"
            yield violation("target.data-op", "unexpected-event", event, subject)


def _thread_types(execution: Execution) -> Iterator[Violation]:
    leagues = execution.scenario.has("teams")
    seen = set()
    for run in execution.runs:
        begin = execution.thread_begins.get(run.mark["thread"])
        if not begin or begin["thread"] in seen:
            continue
        seen.add(begin["thread"])
        initial = run.pattern in ("initial_task", "thread member")
        allowed = ["ompt_thread_initial" if initial else "ompt_thread_worker"]
        if leagues and not initial:
            allowed.append("ompt_thread_initial")
        if begin["thread_type"] not in allowed:
            details = {"expected": " or ".join(allowed), "found": begin["thread_type"]}
            yield violation("threads.type", "wrong-argument", begin, "thread_type", **details)

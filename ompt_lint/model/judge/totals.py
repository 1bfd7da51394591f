"""What a pattern cannot say about a construct: values it must agree on, and a team's totals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ompt_lint.model.judge.devices import device_violations
from ompt_lint.model.judge.passages import Body, Passage, Passages
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import BEGIN, Event, Header
from ompt_lint.trace.intervals import Intervals
from ompt_lint.trace.monitors.base import mismatch
from ompt_lint.trace.monitors.coverage import parts_found
from ompt_lint.trace.requirements import requirements
from ompt_lint.trace.violations import (
    Accepted,
    Term,
    Violation,
    violation,
    wrong_argument,
)

_CHUNKS = {
    "loop": ("worksharing.chunks", "ompt_dispatch_ws_loop_chunk"),
    "distribute": ("worksharing.distribute-chunks", "ompt_dispatch_distribute_chunk"),
    "taskloop": ("tasks.taskloop-chunks", "ompt_dispatch_taskloop_chunk"),
}
_ITERATION = "ompt_dispatch_iteration"


def total_violations(passages: Passages, header: Header) -> Iterator[Violation]:
    teams: dict[tuple[Step, Passage | None], list[Passage]] = defaultdict(list)
    for run in passages.runs:
        if run.pattern != "parallel":
            alone = run.pattern in ("taskloop", "taskgroup")
            teams[run.step, run if alone else run.task.team].append(run)
    for (step, _), runs in teams.items():
        if step.kind in _CHUNKS and header.ever("dispatch"):
            yield from _chunks(step, runs, complete=header.always("dispatch"))
        if step["reduction"] and header.always("reduction"):
            yield from _reduction(step, runs, passages)
        if step.kind == "cancel" and header.always("cancel"):
            yield from _activation(step, runs)
    for run in passages.runs:
        if run.pattern in ("lock", "critical", "ordered", "atomic", "failed_test"):
            yield from _wait_ids(run, passages)
        elif run.pattern in ("target", "target_data", "target_memory"):
            yield from device_violations(run, passages, header)
    yield from _thread_types(passages)
    if header.always("cancel"):
        yield from _barrier_detections(passages)


def _chunks(step: Step, runs: list[Passage], complete: bool) -> Iterator[Violation]:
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
            yield wrong_argument(requirement, event, "kind", kind, event["kind"])
        elif again := covered[event["kind"]].add(*_bounds(event)):
            fields = {
                "expected": Term("once"),
                "found": Term("again"),
                "details": {"unit": "iteration", "part": again},
            }
            yield violation(requirement, "work-coverage", event, "repeated-part", **fields)
    if not complete:
        return
    cut_short = step["cancelled"] or step["may_skip"]
    for intervals in [each for each in covered.values() if each.total] or [covered[kind]]:
        if not cut_short and not intervals.is_exactly(step["count"]):
            yield violation(
                requirement,
                "work-coverage",
                runs[0].mark,
                "dispatched-set",
                expected=Intervals.whole(step["count"]),
                found=parts_found(intervals, step["count"]),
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
            found = Term("no-parts", {"parts": "none"}) if announced is None else announced
            fields = {
                "expected": item.value,
                "found": found,
                "wanted": {"event": "dispatch", "start": item.value},
            }
            yield violation(requirement, "work-coverage", item.mark, "announced", **fields)
            return
    for dispatch, done in latest.values():
        start, length = _bounds(dispatch)
        if (done < length and not cut_short) or (length and start + length > step["count"]):
            yield violation(
                requirement, "work-coverage", dispatch, "chunk-length", expected=done, found=length
            )


def _reduction(step: Step, runs: list[Passage], passages: Passages) -> Iterator[Violation]:
    """How many tasks combine values is the implementation's choice, but one must."""
    if step.kind in ("taskgroup", "taskloop"):
        # Tasks that all ran on one thread may have used the variable itself.
        group = [run for run in passages.runs if run.within and run.within.run in runs] + runs
        parts = [body for run in group for body in run.bodies if body.step.definition.creates_tasks]
        parts = [body for body in parts if body.step["in_reduction"] or body.step is step]
        if len({body.mark["thread"] for body in parts}) < 2:
            return
    if step["count"] != 0 and not any(run.events("reduction") for run in runs):
        wanted = {"event": "reduction", "kind": "ompt_sync_region_reduction", "endpoint": BEGIN}
        yield violation(
            "worksharing.reduction", "missing-event", runs[0].mark, "no-reduction", wanted=wanted
        )


def _activation(step: Step, runs: list[Passage]) -> Iterator[Violation]:
    """Someone must activate what the others detect. Other cancel steps may have."""
    events = [event for run in runs for event in run.events("cancel")]
    assert step.parent
    only_one = (
        step["construct"] != "taskgroup"
        and [s.kind for s in step.parent.steps].count("cancel") == 1
    )
    if events and only_one and not any("ompt_cancel_activated" in e["flags"] for e in events):
        yield violation("cancel.activated", "missing-event", events[0], "no-activation")


def _barrier_detections(passages: Passages) -> Iterator[Violation]:
    """A thread that leaves a cancelled region at a barrier has detected the cancellation there."""
    last_runs = {run.within: run for run in passages.runs if run.within}
    for body, run in last_runs.items():
        if body.step.kind != "parallel" or not body.step["cancelled"] or run.step["construct"]:
            continue
        rest = body.step.steps[body.step.steps.index(run.step) + 1 :]
        if any(step["only"] in (None, body.value) for step in rest) and not run.events("cancel"):
            wanted = {"event": "cancel", "flags": ("ompt_cancel_parallel", "ompt_cancel_detected")}
            place = run.last_mark or run.mark
            yield violation("cancel.detected", "missing-event", place, "event", wanted=wanted)


def _wait_ids(run: Passage, passages: Passages) -> Iterator[Violation]:
    named = [event for event in run.events() if "wait_id" in event]
    source = run
    while source.step is not (run.step["lock"] or run.step) and (outer := _enclosing(source)):
        source = outer
    known = [event for event in source.events() if "wait_id" in event]
    if source.step["shared"]:
        root = next(each for each in passages.runs if each.pattern == "scenario")
        known = root.events("lock_init")[int(source.step["nest"]) :] or known
    for event in named if known else ():
        if event["wait_id"] != known[0]["wait_id"]:
            yield mismatch(requirements()["locks.same-wait-id"], known[0], event, "wait_id")


def _enclosing(run: Passage) -> Passage | None:
    return run.within.run if run.within else None


def _thread_types(passages: Passages) -> Iterator[Violation]:
    leagues = passages.scenario.has("teams")
    seen = set()
    for run in passages.runs:
        begin = passages.thread_begins.get(run.mark["thread"])
        if not begin or begin["thread"] in seen:
            continue
        seen.add(begin["thread"])
        initial = run.pattern in ("initial_task", "thread member")
        allowed = ["ompt_thread_initial" if initial else "ompt_thread_worker"]
        if leagues and not initial:
            allowed.append("ompt_thread_initial")
        if begin["thread_type"] not in allowed:
            yield wrong_argument(
                "threads.type", begin, "thread_type", Accepted(allowed), begin["thread_type"]
            )

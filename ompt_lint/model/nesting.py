"""Where a step may stand, so that every scenario is a conforming program that cannot deadlock."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ompt_lint.model.steps import (
    EXECUTED_ITERATIONS,
    LOOPS,
    MARKED_ITERATIONS,
    TASKS,
    TEAMS,
    WORKSHARING,
    Options,
    Step,
    split,
)

MAX_THREADS = 64
MAX_EXECUTIONS = 4096
MAX_CHUNKS = 4096
MAX_TASKLOOP_TASKS = 256
_NARROW_LIMIT = 2**31 - 1
_RUNTIME_CHUNK = 3
_UNDER_MUTEX = ("lock", "failed_test", "atomic", "flush", "parallel", "error", "control_tool")
_CANCELS = ("cancel", "cancellation_point")


@dataclass(frozen=True)
class Place:
    """What the enclosing steps mean for a list of steps."""

    whole_team: bool = True  # Every thread of the team comes here, once.
    divided: bool = False  # Closely nested in a worksharing or task region.
    sequential: bool = True  # No other thread or task of the scenario is running.
    exclusive: bool = False  # Under a mutex that other threads may want.
    final: bool | None = False  # None in a parallel region of a final task: it may inherit it.
    untied: bool = False
    taskgroup: Step | None = None
    cancelled: Step | None = None  # The enclosing construct that the scenario cancels.
    lock: Step | None = None  # A lock that is certain to be held here.
    lock_is_foreign: bool = False
    threads: int = 1
    executions: int = 1


def is_cancelled(kind: str, options: Options) -> bool:
    if kind == "taskgroup":
        return _cancels_its_group(options)
    return kind in ("parallel", "loop", "sections") and _holds(options, "cancel")


def _holds(options: Options, kind: str) -> bool:
    return any(split(item)[0] == kind for item in options.get("steps", ()))


def _cancels_its_group(options: Options) -> bool:
    for kind, inner in map(split, options.get("steps", ())):
        if kind == "task" and _holds(inner, "cancel"):
            return True
        if kind not in ("parallel", "taskgroup", "taskloop") and _cancels_its_group(inner):
            return True
    return False


def place_facts(step: Step, place: Place) -> dict[str, object]:
    facts: dict[str, object] = {"may_skip": bool(place.cancelled), "in_untied": place.untied}
    facts["visits"] = place.executions
    if step.kind in TASKS:
        facts["is_final"] = step["final"] or place.final
        facts["undeferred"] = bool(place.final) or not step["if"]
    if step.kind == "failed_test" and place.lock:
        facts |= {"nest": place.lock["nest"], "lock": place.lock}
    if step.kind in _CANCELS and step.parent:
        facts["construct"] = "taskgroup" if step.parent.kind == "task" else step.parent.kind
    return facts


def inside(step: Step, place: Place) -> Place:
    """The place of the steps that `step` holds."""
    kind = step.kind
    width = (step["threads"] if step["if"] else 1) if kind == "parallel" else step["teams"] or 1
    repeats = step["count"] if kind in (*LOOPS, "sections") and step["marked"] is not False else 1
    place = replace(
        place,
        threads=place.threads * width,
        executions=place.executions * width * max(repeats, 1),
        cancelled=step if step["cancelled"] else place.cancelled,
    )
    if kind in TEAMS:
        final = False if place.final is False else None
        fresh = replace(place, whole_team=True, divided=False, final=final, untied=False)
        return replace(fresh, sequential=False, taskgroup=None, lock_is_foreign=True)
    if kind in TASKS:
        return replace(
            place,
            whole_team=False,
            divided=True,
            sequential=False,
            final=step["is_final"],
            untied=step["untied"],
            taskgroup=place.taskgroup if kind == "task" else None,
            lock=place.lock if kind == "task" and step["undeferred"] else None,
            lock_is_foreign=True,
        )
    if kind == "taskgroup":
        # A cancelled team leaves at its barriers; it must not leave a taskgroup or a lock open.
        return replace(place, taskgroup=step, whole_team=place.whole_team and not place.cancelled)
    if kind == "lock":
        return replace(
            place,
            lock=step,
            lock_is_foreign=False,
            exclusive=place.exclusive or step["shared"],
            whole_team=place.whole_team and not step["shared"] and not place.cancelled,
        )
    return replace(
        place,
        whole_team=False,
        divided=place.divided or kind in WORKSHARING,
        exclusive=place.exclusive or kind in ("critical", "ordered"),
    )


def objections(step: Step, place: Place) -> Iterator[str]:
    """Why `step` cannot stand here."""
    yield from _nesting(step, place)
    yield from _cancellation(step, place)
    yield from _options(step)
    inner = inside(step, place)
    if inner.threads > MAX_THREADS:
        yield f"would run on more than the limit of {MAX_THREADS} threads"
    if inner.executions > MAX_EXECUTIONS:
        yield f"would run more than the limit of {MAX_EXECUTIONS} times"
    if step.kind in LOOPS:
        yield from _loop_size(step, place)


def _nesting(step: Step, place: Place) -> Iterator[str]:
    kind, parent = step.kind, step.parent
    assert parent
    if parent.kind == "teams" and kind not in ("distribute", "parallel"):
        yield "cannot stand directly in teams; only distribute and parallel can"
    if parent.kind == "distribute" and kind != "parallel":
        yield "cannot stand directly in distribute; only parallel can"
    if kind == "teams" and parent.parent:
        yield "must be a top-level step"
    if kind == "distribute" and parent.kind != "teams":
        yield "must stand directly in teams"
    if kind in (*WORKSHARING, "barrier") and not place.whole_team:
        yield "must be met by every thread of its team; put it directly in a parallel step"
    if kind == "masked" and place.divided:
        yield "cannot be closely nested in a worksharing construct or a task"
    if place.exclusive and (kind not in _UNDER_MUTEX or step["shared"]):
        yield "could deadlock under a critical region, an ordered region or a shared lock"
    if kind in ("ordered", "doacross"):
        if parent.kind != "loop" or parent["transform"] or parent["collapse"]:
            yield "must stand directly in a loop that has no transform or collapse"
        if parent.holds("ordered", "doacross"):
            yield "is the loop's second ordered or doacross step"
        if kind == "doacross" and "unsigned" in (parent["index"] or ""):
            yield "needs a signed loop index"
    if kind == "failed_test" and not (place.lock and place.lock_is_foreign):
        yield "must be in a parallel step or an undeferred task, inside a lock step"
    if kind == "target" and step["nowait"] and not place.sequential:
        yield "takes nowait only outside parallel regions and tasks"


def _cancellation(step: Step, place: Place) -> Iterator[str]:
    kind, parent = step.kind, step.parent
    assert parent
    if kind in _CANCELS:
        target = place.taskgroup if parent.kind == "task" else parent
        if not target or target.kind not in ("parallel", "loop", "sections", "taskgroup"):
            yield "must stand directly in parallel, loop, sections, or a task of a taskgroup"
        elif parent.kind == "taskgroup":
            yield "must stand in a task of the taskgroup"
        elif not target["cancelled"]:
            yield "needs a cancel step for the same construct"
        elif place.untied or parent["nowait"] or parent["transform"]:
            yield "cannot leave an untied task, a nowait construct or a transformed loop"
    if step["cancelled"] and place.cancelled:
        yield "cannot be cancelled inside a construct that is cancelled too"
    affected = step["cancelled"] or place.cancelled
    if affected and (step["reduction"] or step["detach"] or kind in ("ordered", "doacross")):
        yield "cannot have a reduction, a detach or an ordering where cancellation is active"


def _options(step: Step) -> Iterator[str]:
    if step["chunk"] and step.kind == "loop" and step["schedule"] in (None, "auto", "runtime"):
        yield "takes a chunk only with a static, dynamic or guided schedule"
    if step["monotonic"] and not step["schedule"]:
        yield "takes monotonic only with a schedule"
    if step["transform"] and (step["collapse"] or not step["marked"]):
        yield f"takes a transform only without collapse and up to {MARKED_ITERATIONS} iterations"
    if step["grainsize"] and step["num_tasks"]:
        yield "takes grainsize or num_tasks, not both"
    if step["detach"] and step["mergeable"]:
        yield "takes detach or mergeable, not both"
    if len(step.dependences) < len(step["depend"] or ()):
        yield "names a dependence variable twice"
    if step.kind == "taskwait" and "mutexinoutset" in step.dependences.values():
        yield "cannot have a mutexinoutset dependence"
    if step.kind == "lock" and step["depth"] > 1 and not step["nest"]:
        yield "takes a depth only with nest"
    if step.kind == "lock" and step["shared"] and step["hint"]:
        yield "takes a hint only when it is not shared"


def _loop_size(step: Step, place: Place) -> Iterator[str]:
    if not step["marked"] and (step.written.get("steps") or step["nogroup"]):
        yield f"takes steps or nogroup only up to {MARKED_ITERATIONS} iterations"
    plain = step.kind != "taskloop" and not step["collapse"] and step["index"] != "unsigned"
    if step["huge"] and not (plain and (step["stride"] or 1) == 1):
        yield (
            f"has more than {EXECUTED_ITERATIONS} iterations, which only a loop or distribute "
            "without stride, collapse or an unsigned index gets through in time"
        )
    if step["index"] in ("int", "unsigned") and needs_wide_index(step):
        yield f"has too many iterations for an index of type {step['index']}"
    if step.kind == "taskloop":
        chunks, limit = (
            step["count"] // (step["grainsize"] or step["count"] or 1),
            MAX_TASKLOOP_TASKS,
        )
    else:
        unsized = {"dynamic": 1, "runtime": _RUNTIME_CHUNK}.get(step["schedule"], step["count"])
        chunk = step["count"] if step["schedule"] == "guided" else step["chunk"] or unsized
        chunks, limit = step["count"] // (chunk or 1), MAX_CHUNKS // place.executions
    if not step["marked"] and chunks > limit:
        yield f"would have more than the limit of {limit} chunks"


def needs_wide_index(step: Step) -> bool:
    factor = step["factor"] if step["transform"] else 1
    return bool((step["count"] + 1) * (step["stride"] or 1) * factor > _NARROW_LIMIT)

"""Frames and return addresses. The tool has held each address against the real stack."""

from collections.abc import Iterator

from ompt_lint.trace.inquiry.ancestors import described_task
from ompt_lint.trace.inquiry.memory import (
    CLOSING_BARRIERS,
    PROGRAM,
    SAMPLE,
    may_be_closing,
    progress,
)
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check
from ompt_lint.trace.state.objects import Stay
from ompt_lint.trace.violations import Term

_OWNERS = {"program-frame": "application", "runtime-frame": "runtime", "inner-frame": "runtime"}
_ABSENT = ("unset", "no-address")
_MISPLACED = ("returned", "out-of-order")
_FRAMES = ("exit_frame", "enter_frame")


def _on_this_stack(asked: Asked) -> Stay | None:
    """Another thread's frames change while they are read."""
    task = described_task(asked)
    return task if task and task.thread == asked["thread"] else None


def _with_frames(asked: Asked) -> Stay | None:
    task = _on_this_stack(asked)
    if not task or may_be_closing(task):
        return None
    return (
        None if asked.place("exit_frame") == "unset" and _may_be_outside_code(asked, task) else task
    )


def _may_be_outside_code(asked: Asked, task: Stay) -> bool:
    """A runtime may begin a task's loop, chunk or reduction before it calls the task's code."""
    if task.is_initial or _is_in_own_code(asked):
        return False
    is_early = asked.thread.during == "dispatch" or not progress(task).has_run
    return progress(task).starts_in_group or (is_early and not asked["level"])


def _is_in_own_code(asked: Asked) -> bool:
    return bool(asked.thread.during == PROGRAM and asked["level"] == 0)


def _frames_in_use(asked: Asked) -> tuple[str, ...]:
    """Where a stale enter_frame points is chance, so only `enter_cleared` reports it."""
    return ("exit_frame",) if _is_in_own_code(asked) else _FRAMES


def _misplaced(asked: Asked, frame: str, expected: str, found: str | None = None) -> Wrong:
    """An ancestor's frame, or a stale one, is the work of what that task did last."""
    by_last = asked["level"] or asked.thread.during in (PROGRAM, SAMPLE)
    about = progress(asked["expected_task"]).last if by_last else None
    return asked.wrong(frame, Term(expected), Term(found or asked.place(frame)), about)


@check("task_info")
def exit_set(asked: Asked) -> Iterator[Wrong]:
    if not (task := _with_frames(asked)):
        return
    is_set, outermost = (
        asked.place("exit_frame") not in _ABSENT,
        task.is_initial and not task.team.flags,
    )
    if is_set == outermost:
        yield _misplaced(asked, "exit_frame", "no-initial-frame" if outermost else "address")


@check("task_info")
def exit_cleared(asked: Asked) -> Iterator[Wrong]:
    task = _on_this_stack(asked)
    if task and progress(task).barrier in CLOSING_BARRIERS:
        for name in _FRAMES:
            if asked.place(name) != "unset":
                yield _misplaced(asked, name, "no-frame", "address")


@check("task_info")
def enter_cleared(asked: Asked) -> Iterator[Wrong]:
    if (
        _is_in_own_code(asked)
        and _on_this_stack(asked)
        and asked.place("enter_frame") not in _ABSENT
    ):
        yield _misplaced(asked, "enter_frame", "no-frame", "address")


@check("task_info", "thread_info")
def enter_set(asked: Asked) -> Iterator[Wrong]:
    if asked["event"] == "thread_info":
        found = asked.place("task_frame")
        if asked.thread.during in asked.settings["with_frame"] and found in (*_ABSENT, *_MISPLACED):
            yield asked.wrong("task_frame", Term("frame-object"), Term(found))
    elif asked["level"] and _with_frames(asked) and asked.place("enter_frame") in _ABSENT:
        yield _misplaced(asked, "enter_frame", "address")


@check("task_info")
def enter_in_runtime(asked: Asked) -> Iterator[Wrong]:
    in_callback = asked.thread.during not in (PROGRAM, SAMPLE) and asked["level"] == 0
    if in_callback and asked.place("enter_frame") == "unset" and _with_frames(asked):
        yield _misplaced(asked, "enter_frame", "address")


@check("task_info")
def stack_order(asked: Asked) -> Iterator[Wrong]:
    for name in _frames_in_use(asked):
        if asked.place(name) in _MISPLACED and _with_frames(asked):
            yield _misplaced(asked, name, "live-frame")


@check("task_info")
def at_boundary(asked: Asked) -> Iterator[Wrong]:
    # After a tail call, a task has no frame of its own to be next to. Scenarios make none.
    if asked.place("exit_frame") == "inner-frame" and "step" not in asked.thread.event:
        return
    for name in _frames_in_use(asked):
        if asked.place(name) == "inner-frame" and _with_frames(asked):
            yield _misplaced(asked, name, "adjacent-frame")


@check("task_info")
def flags_owner(asked: Asked) -> Iterator[Wrong]:
    for name in _frames_in_use(asked):
        flags, owner = asked[f"{name}_flags"], _OWNERS.get(asked.place(name))
        if owner and flags and not flags.startswith(owner) and _with_frames(asked):
            expected = Term("owner-flag", {"owner": owner, "frame": Term(asked.place(name))})
            yield _wrong_flags(asked, name, expected)


@check("task_info")
def flags_kind(asked: Asked) -> Iterator[Wrong]:
    for name in _frames_in_use(asked):
        lacks_kind = asked[f"{name}_flags"] in _OWNERS.values()
        if lacks_kind and asked.place(name) in _OWNERS and _with_frames(asked):
            yield _wrong_flags(asked, name, Term("kind-flag"))


def _wrong_flags(asked: Asked, frame: str, expected: Term) -> Wrong:
    kinds = (kind for kind in ("explicit", "initial") if f"ompt_task_{kind}" in asked["flags"])
    details = {"task": Term(next(kinds, "implicit"))}
    return Wrong("frame-flags", f"{frame}_flags", expected, asked[f"{frame}_flags"], {}, details)


@check("thread_info")
def return_address(asked: Asked) -> Iterator[Wrong]:
    event, sought = asked.thread.event, asked.settings["place"]
    if asked.thread.during != event.get("event"):
        return
    if event.get("kind") == "ompt_dispatch_section":
        if not event.get("instance") and sought == "no-address":
            yield Wrong("argument", "instance", Term("in-program"), Term(sought), at=event)
    elif "codeptr_ra" in event:
        event["return_address"] = asked.place("return_address")
        if event["return_address"] == sought:
            yield Wrong("argument", "codeptr_ra", Term("in-program"), Term(sought), at=event)

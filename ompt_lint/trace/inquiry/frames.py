"""Frames and return addresses. The tool has held each address against the real stack."""

from collections.abc import Iterator

from ompt_lint.trace.events import describe
from ompt_lint.trace.inquiry.ancestors import described_task, level_of
from ompt_lint.trace.inquiry.ancestry import CLOSING_BARRIERS, PROGRAM, SAMPLE, Task
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check

NOT_SET = "not set"
_OF_PROGRAM, _INNER = "a frame of the program", "an inner frame of the runtime"
_OWNERS = {_OF_PROGRAM: "application", "a frame of the runtime": "runtime", _INNER: "runtime"}
_MISPLACED = ("a frame that has returned", "below a younger frame")
_FRAMES = ("exit_frame", "enter_frame")


def _on_this_stack(asked: Asked) -> Task | None:
    """Another thread's frames change while they are read."""
    task = described_task(asked)
    return task if task and task.thread == asked["thread"] else None


def _with_frames(asked: Asked) -> Task | None:
    task = _on_this_stack(asked)
    if not task or (task.barrier and task.may_be_closing):
        return None
    return None if asked["exit_frame"] == NOT_SET and _may_be_outside_code(asked, task) else task


def _may_be_outside_code(asked: Asked, task: Task) -> bool:
    """A runtime may begin a task's loop, chunk or reduction before it calls the task's code."""
    if task.is_initial or (asked.thread.during == PROGRAM and not asked["level"]):
        return False
    is_early = asked.thread.during == "dispatch" or not task.has_run
    return task.starts_in_group or (is_early and not asked["level"])


@check("task_info")
def exit_set(asked: Asked) -> Iterator[Wrong]:
    if not (task := _with_frames(asked)):
        return
    found, outermost = asked["exit_frame"], task.is_initial and not task.region.flags
    if outermost and found not in (NOT_SET, None):
        yield Wrong("exit_frame", "none for the initial task", found, level_of(asked))
    elif not outermost and found in (NOT_SET, None):
        yield Wrong("exit_frame", "an address", found, level_of(asked))


@check("task_info")
def exit_cleared(asked: Asked) -> Iterator[Wrong]:
    task = _on_this_stack(asked)
    if task and task.barrier in CLOSING_BARRIERS:
        for name in _FRAMES:
            if asked[name] != NOT_SET:
                yield Wrong(name, "none", "an address", level_of(asked))


@check("task_info")
def enter_cleared(asked: Asked) -> Iterator[Wrong]:
    in_program = asked.thread.during == PROGRAM and asked["level"] == 0
    if in_program and _on_this_stack(asked) and asked["enter_frame"] not in (NOT_SET, None):
        yield Wrong("enter_frame", "none", "an address", level_of(asked))


@check("task_info", "thread_info")
def enter_set(asked: Asked) -> Iterator[Wrong]:
    if asked["event"] == "thread_info":
        found = asked["task_frame"] or "NULL"
        passes_frame = asked.thread.during in asked.settings["with_frame"]
        if passes_frame and found in ("NULL", NOT_SET, *_MISPLACED):
            yield Wrong("task_frame", "a frame object with an enter_frame", found, asked.where)
    elif asked["level"] and _with_frames(asked) and asked["enter_frame"] in (NOT_SET, None):
        yield Wrong("enter_frame", "an address", asked["enter_frame"], level_of(asked))


@check("task_info")
def enter_in_runtime(asked: Asked) -> Iterator[Wrong]:
    in_callback = asked.thread.during not in (PROGRAM, SAMPLE) and asked["level"] == 0
    if in_callback and _with_frames(asked) and asked["enter_frame"] == NOT_SET:
        yield Wrong("enter_frame", "an address", NOT_SET, level_of(asked))


@check("task_info")
def stack_order(asked: Asked) -> Iterator[Wrong]:
    for name in _FRAMES if _with_frames(asked) else ():
        # enter_cleared reports this one.
        stale = name == "enter_frame" and asked.thread.during == PROGRAM and not asked["level"]
        if asked[name] in _MISPLACED and not stale:
            yield Wrong(
                name, "a live frame in the order of the stack", asked[name], level_of(asked)
            )


@check("task_info")
def at_boundary(asked: Asked) -> Iterator[Wrong]:
    for name in _FRAMES if _with_frames(asked) else ():
        if asked[name] == _INNER:
            yield Wrong(name, "next to the task's own frames", _INNER, level_of(asked))


@check("task_info")
def flags_owner(asked: Asked) -> Iterator[Wrong]:
    for name in _FRAMES if _with_frames(asked) else ():
        flags, owner = asked[f"{name}_flags"], _OWNERS.get(asked[name])
        if owner and flags and not flags.startswith(owner):
            expected = f"ompt_frame_{owner} and a kind, for {asked[name]}"
            yield Wrong(f"{name}_flags", expected, flags, _task_of(asked))


@check("task_info")
def flags_kind(asked: Asked) -> Iterator[Wrong]:
    for name in _FRAMES if _with_frames(asked) else ():
        if asked[name] in _OWNERS and (flags := asked[f"{name}_flags"]) in _OWNERS.values():
            yield Wrong(f"{name}_flags", "with the kind of address", flags, _task_of(asked))


def _task_of(asked: Asked) -> str:
    kinds = (kind for kind in ("explicit", "initial") if f"ompt_task_{kind}" in asked["flags"])
    return f"an {next(kinds, 'implicit')} task"


@check("thread_info")
def return_address(asked: Asked) -> Iterator[Wrong]:
    event = asked.thread.event
    if asked.thread.during != event.get("event"):
        return
    if event.get("kind") == "ompt_dispatch_section":
        if not event.get("instance") and asked.settings["place"] == "NULL":
            yield Wrong("instance", "in the program", "NULL", describe(event), event)
    elif "codeptr_ra" in event:
        event["return_address"] = asked["return_address"]
        if asked["return_address"] == asked.settings["place"]:
            yield Wrong(
                "codeptr_ra", "in the program", asked["return_address"], describe(event), event
            )

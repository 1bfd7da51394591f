"""Thread states and wait ids."""

from collections.abc import Iterator

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.inquiry.memory import PROGRAM, SAMPLE, progress
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check
from ompt_lint.trace.violations import Term

FIRST_VENDOR_STATE = 0x200
_PLAIN_WORK = ("ompt_state_work_serial", "ompt_state_work_parallel")
_ENUMERATION = "ompt_enumerate_states"


def _value(state: str | int) -> int:
    return load_interface(None).enumerators[state].value if isinstance(state, str) else state


def _is_supported(asked: Asked, state: str | int) -> bool:
    return _value(state) in asked.memory.enumerated.get(_ENUMERATION, ())


def _is_vendor(state: str | int) -> bool:
    return _value(state) >= FIRST_VENDOR_STATE


def _awaited(asked: Asked) -> str | None:
    """The kind of mutex or region that a sampled thread waits for."""
    thread = asked.thread
    if thread.during != SAMPLE:
        return None
    if thread.event.get("event") == "mutex_acquire":
        return str(thread.event["kind"])
    # After a reduction or a lock inside a wait, the thread may be at work in the runtime.
    resumed = thread.event.get("event") in ("sync_region_wait", "task_schedule")
    return progress(thread.task).wait if thread.task and resumed else None


def _wrong_wait(asked: Asked, argument: str, expected: object, found: object) -> Wrong:
    kind = _awaited(asked) or ""
    about = {"event": "mutex_acquire" if "mutex" in kind else "sync_region_wait", "kind": kind}
    return Wrong("wait", argument, expected, found, about, {"kind": kind})


@check("thread_info")
def state_listed(asked: Asked) -> Iterator[Wrong]:
    state = asked["state"]
    if state != "ompt_state_undefined" and not _is_supported(asked, state):
        yield asked.wrong("state", Term("enumerated", {"entry": _ENUMERATION}), state)


@check("thread_info")
def working(asked: Asked) -> Iterator[Wrong]:
    state = asked["state"]
    at_work = str(state).startswith("ompt_state_work_") or _is_vendor(state)
    if asked.thread.during == PROGRAM and not at_work:
        yield asked.wrong("state", Term("work"), state)


@check("thread_info")
def serial_or_parallel(asked: Asked) -> Iterator[Wrong]:
    task, state = asked.thread.task, asked["state"]
    if asked.thread.during == PROGRAM and task and state in _PLAIN_WORK:
        regions = [region for region in task.teams() if region.flags]
        expected = f"ompt_state_work_{'parallel' if regions else 'serial'}"
        if state != expected and not (regions and all(region.is_league for region in regions)):
            yield asked.wrong("state", expected, state)


@check("thread_info")
def not_waiting(asked: Asked) -> Iterator[Wrong]:
    during, state = asked.thread.during, str(asked["state"])
    if during in asked.settings["during"] and ("_wait_" in state or state == "ompt_state_idle"):
        yield asked.wrong("state", Term("work-or-overhead"), state)


@check("thread_info")
def waiting(asked: Asked) -> Iterator[Wrong]:
    """The first state of a kind is the exact one. A runtime that lists none of them is free."""
    allowed = asked.settings["states"].get(_awaited(asked), ())
    supported = any(_is_supported(asked, state) for state in allowed)
    is_other_wait = str(asked["state"]).startswith("ompt_state_wait_")
    if is_other_wait != asked.settings.get("other_wait", False):
        return
    if supported and asked["state"] not in allowed and not _is_vendor(asked["state"]):
        yield _wrong_wait(asked, "state", allowed[0], asked["state"])


@check("thread_info")
def wait_id(asked: Asked) -> Iterator[Wrong]:
    kind = _awaited(asked) or ""
    if "mutex" not in kind or asked["state"] not in asked.settings["states"]:
        return
    if not asked.settings.get("as_in_event") and not asked["wait_id"]:
        yield _wrong_wait(asked, "wait_id", Term("awaited-object"), "ompt_wait_id_none")
    elif asked.settings.get("as_in_event") and asked["wait_id"] not in (
        0,
        asked.thread.event["wait_id"],
    ):
        yield _wrong_wait(asked, "wait_id", Term("as-at-acquire"), Term("another"))

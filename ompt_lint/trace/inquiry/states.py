"""Thread states and wait ids."""

from collections.abc import Iterator

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.inquiry.ancestry import PROGRAM, SAMPLE
from ompt_lint.trace.inquiry.registry import Asked, Wrong, check

FIRST_VENDOR_STATE = 0x200
_ENUMERATION = "ompt_enumerate_states"


def _value(state: str | int) -> int:
    return load_interface(None).enumerators[state].value if isinstance(state, str) else state


def _is_supported(asked: Asked, state: str | int) -> bool:
    return _value(state) in asked.ancestry.enumerated.get(_ENUMERATION, ())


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
    return str(thread.task.wait) if thread.task and thread.task.wait and resumed else None


@check("thread_info")
def state_listed(asked: Asked) -> Iterator[Wrong]:
    state = asked["state"]
    if state != "ompt_state_undefined" and not _is_supported(asked, state):
        yield Wrong("state", f"one that {_ENUMERATION} gives", state, asked.where)


@check("thread_info")
def working(asked: Asked) -> Iterator[Wrong]:
    state = asked["state"]
    at_work = str(state).startswith("ompt_state_work_") or _is_vendor(state)
    if asked.thread.during == PROGRAM and not at_work:
        yield Wrong("state", "a state of work", state, asked.where)


@check("thread_info")
def serial_or_parallel(asked: Asked) -> Iterator[Wrong]:
    task, state = asked.thread.task, asked["state"]
    if asked.thread.during == PROGRAM and task and str(state).startswith("ompt_state_work_"):
        regions = [region for region in task.regions() if region.flags]
        expected = f"ompt_state_work_{'parallel' if regions else 'serial'}"
        if state != expected and not (regions and all(region.is_league for region in regions)):
            yield Wrong("state", expected, state, asked.where)


@check("thread_info")
def not_waiting(asked: Asked) -> Iterator[Wrong]:
    during, state = asked.thread.during, str(asked["state"])
    if during in asked.settings["during"] and ("_wait_" in state or state == "ompt_state_idle"):
        yield Wrong("state", "a state of work or overhead", state, asked.where)


@check("thread_info")
def waiting(asked: Asked) -> Iterator[Wrong]:
    """The first state of a kind is the exact one. A runtime that lists none of them is free."""
    allowed = asked.settings["states"].get(_awaited(asked), ())
    supported = any(_is_supported(asked, state) for state in allowed)
    if supported and asked["state"] not in allowed and not _is_vendor(asked["state"]):
        yield Wrong("state", allowed[0], asked["state"], f"a wait for {_awaited(asked)}")


@check("thread_info")
def wait_id(asked: Asked) -> Iterator[Wrong]:
    kind = _awaited(asked) or ""
    if "mutex" not in kind or asked["state"] not in asked.settings["states"]:
        return
    if not asked.settings.get("as_in_event") and not asked["wait_id"]:
        yield Wrong("wait_id", "the awaited object's", "ompt_wait_id_none", f"a wait for {kind}")
    elif asked.settings.get("as_in_event") and asked["wait_id"] not in (
        0,
        asked.thread.event["wait_id"],
    ):
        yield Wrong("wait_id", "that of mutex_acquire", "another", f"a wait for {kind}")

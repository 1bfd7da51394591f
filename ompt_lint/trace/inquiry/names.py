"""Which entry point stands behind each record of an inquiry."""

from collections.abc import Iterable

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import CALLBACK_PREFIX, Event, callback_signatures

_BEHIND = {
    "thread_info": ("ompt_get_state", "ompt_get_thread_data"),
    "task_info": ("ompt_get_task_info",),
    "parallel_info": ("ompt_get_parallel_info",),
    "device_tracing": ("ompt_set_trace_ompt", "ompt_start_trace"),
    "device_record": ("ompt_get_record_type", "ompt_get_record_ompt", "ompt_advance_buffer_cursor"),
    "device_clock": ("ompt_get_device_time",),
}
# The last two are arguments of a callback.
_OF_THREAD_INFO = {"thread_data": "ompt_get_thread_data", "caller": "", "task_frame": ""}


def names_used(events: Iterable[Event]) -> frozenset[str]:
    names = set()
    for name, entry in {(event["event"], event.get("entry")) for event in events}:
        if name in callback_signatures():
            names |= {CALLBACK_PREFIX + name, "ompt_set_callback"}
        names.update(_BEHIND.get(name, filter(None, [entry])))
    return frozenset(names)


def entry_point_of(record: Event, argument: str) -> str:
    """The one that gave this part of the record, if any did."""
    name = record["event"]
    if name == "thread_info":
        return _OF_THREAD_INFO.get(argument, "ompt_get_state")
    if name == "registration":
        return "ompt_set_callback"
    return _BEHIND[name][0] if name.endswith("_info") else str(record.get("entry") or "")


def interface_names() -> list[str]:
    """Every callback and entry point, by its full name."""
    callbacks = (CALLBACK_PREFIX + name for name in callback_signatures())
    return [*callbacks, *load_interface(None).entry_points]


def full_names(given: Iterable[str]) -> frozenset[str]:
    """A user may leave out `ompt_callback_` or `ompt_`, and put commas between names."""
    known = {
        name.removeprefix(prefix): name
        for name in interface_names()
        for prefix in ("", "ompt_", CALLBACK_PREFIX)
    }
    words = [word for each in given for word in each.lower().replace(",", " ").split()]
    for word in (each for each in words if each not in known):
        raise InputError(f"no callback or entry point '{word}'{did_you_mean(word, known)}")
    return frozenset(known[word] for word in words)

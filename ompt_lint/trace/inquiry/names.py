"""Which entry point stands behind each record of an inquiry."""

from collections.abc import Iterable

from ompt_lint.trace.events import CALLBACK_PREFIX, Event, callback_signatures

_BEHIND = {
    "thread_info": ("ompt_get_state", "ompt_get_thread_data"),
    "task_info": ("ompt_get_task_info",),
    "parallel_info": ("ompt_get_parallel_info",),
    "device_tracing": ("ompt_set_trace_ompt", "ompt_start_trace"),
    "device_record": ("ompt_get_record_type", "ompt_get_record_ompt", "ompt_advance_buffer_cursor"),
}
_BY_FIELD = {"thread_data": "ompt_get_thread_data", "caller": f"{CALLBACK_PREFIX}parallel_begin"}


def names_used(events: Iterable[Event]) -> frozenset[str]:
    names = set()
    for name, entry in {(event["event"], event.get("entry")) for event in events}:
        if name in callback_signatures():
            names |= {CALLBACK_PREFIX + name, "ompt_set_callback"}
        names.update(_BEHIND.get(name, filter(None, [entry])))
    return frozenset(names)


def name_blamed(record: Event, field: str) -> str | None:
    """The callback or entry point that is wrong if this field of this record is."""
    name = record["event"]
    if name == "thread_info":
        passes_frame = field == "task_frame"
        return (
            CALLBACK_PREFIX + record["during"]
            if passes_frame
            else _BY_FIELD.get(field, "ompt_get_state")
        )
    if name == "registration":
        return "ompt_set_callback"
    if name in ("answer", "enumerated"):
        return str(record["what"] if record["entry"].endswith("lookup") else record["entry"])
    return _BEHIND[name][0] if name.endswith("_info") else None

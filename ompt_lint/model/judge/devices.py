"""What a device step's events must agree on: devices, sizes, addresses and mappings."""

from collections.abc import Iterator

from ompt_lint.model.constructs.devices import INT_BYTES, devices_of
from ompt_lint.model.judge.passages import Passage, Passages
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import BEGIN, Event, Header
from ompt_lint.trace.violations import Accepted, Term, Violation, violation, wrong_argument

_CONSTRUCT_IDS = ("target_task_data", "target_data", "target_id")
_ENDS = ("src_device_num", "dest_device_num")
_NUMBERS = "target.device-numbers"


def device_violations(run: Passage, passages: Passages, header: Header) -> Iterator[Violation]:
    """With unified memory nothing need move, so only what does move is judged."""
    devices = devices_of(run.step)
    construct: Event = {}
    for event in run.events():
        name = event["event"].removesuffix("_emi")
        if name == "target":
            construct = event
            if event["device_num"] != devices[0]:
                yield wrong_argument(_NUMBERS, event, "device_num", devices[0], event["device_num"])
        elif name == "target_data_op":
            yield from _data(run, construct, event)
            yield from _ends(event, devices)
        elif name == "target_map":
            yield from _mappings(run, event)
        elif name == "target_submit" and header.always("device_initialize"):
            start = passages.device_starts.get(devices[0])
            if not start or start["line"] > event["line"]:
                wanted = {"event": "device_initialize", "device_num": devices[0]}
                rule = "target.device-lifetime", "missing-event"
                yield violation(*rule, event, "no-earlier", wanted=wanted)


def _data(run: Passage, construct: Event, event: Event) -> Iterator[Violation]:
    mapped, optype = run.step["map"] or "tofrom", str(event["optype"])
    demands: Event = {name: construct[name] for name in _CONSTRUCT_IDS if name in construct}
    if "transfer" in optype or "memset" in optype:
        demands["bytes"] = run.step["elements"] * INT_BYTES
    for name, value in demands.items():
        if event.get(name, value) != value:
            yield wrong_argument("target.data-op", event, name, value, event[name])
    if any(f"transfer_{way}" in optype and way not in mapped for way in ("to", "from")):
        details = {"map": mapped}
        yield violation("target.data-op", "unexpected-event", event, "unmapped", details=details)
    has_allocated = "alloc" in optype and event.get("endpoint", BEGIN) != BEGIN
    if has_allocated and not event.get("dest_addr", True):
        yield wrong_argument(
            "target.allocated-address", event, "dest_addr", Term("allocated"), None
        )


def _ends(event: Event, devices: tuple[int, ...]) -> Iterator[Violation]:
    """Any number that is none of the step's devices stands for the host."""
    optype, (source, destination) = str(event["optype"]), _ENDS
    # Before OpenMP 6.0, nothing says which end of the other operations is the device.
    own = {"to_device": [destination], "from_device": [source]}
    names = next((ends for way, ends in own.items() if way in optype), [destination, source])
    if not any(event[name] in devices for name in names):
        yield wrong_argument(_NUMBERS, event, names[0], Accepted(list(devices)), event[names[0]])
    elif "transfer" in optype and event[source] == event[destination]:
        other = source if names[0] == destination else destination
        yield wrong_argument(_NUMBERS, event, other, Term("other-end"), event[other])


def _flag(way: str) -> int:
    return load_interface(None).enumerators[f"ompt_target_map_flag_{way}"].value


def _mappings(run: Passage, event: Event) -> Iterator[Violation]:
    """A runtime may leave mappings out, or report a clause in parts."""
    mapped, size = run.step["map"] or "tofrom", run.step["elements"] * INT_BYTES
    for flags, length in zip(event.get("mapping_flags", ()), event.get("bytes", ()), strict=False):
        ways = [way for way in ("to", "from") if flags & _flag(way) and way not in mapped]
        if length == size and ways:
            details = {"map": mapped}
            yield violation(
                "target.mappings", "unexpected-event", event, "unmapped", details=details
            )

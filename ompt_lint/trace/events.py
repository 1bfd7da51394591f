"""What a trace holds. The fields of each event follow from the interface's declarations."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal

from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Param, Signature
from ompt_lint.spec.interface import load_interface

FORMAT_NAME = "ompt-trace"
FORMAT_VERSION = 1
CALLBACK_PREFIX = "ompt_callback_"
ALWAYS = "ompt_set_always"
PAIRED = "ompt_set_sometimes_paired"
SOMETIMES = "ompt_set_sometimes"
NEVER = "ompt_set_never"
BEGIN = "ompt_scope_begin"
END = "ompt_scope_end"

# A plain dict, because a long trace has millions: "event", "thread", "line" and the arguments.
# Enumerators are their names, flags a tuple of names, and an ompt_data_t its id or None.
Event = dict[str, Any]
FieldKind = Literal["enum", "flags", "id", "number", "address", "text", "array"]


@dataclass(frozen=True)
class Field:
    name: str
    kind: FieldKind
    enum: str | None = None


@dataclass(frozen=True)
class Header:
    """`callbacks` holds what ompt_set_callback answered for each callback that was registered.

    In an `ordered` trace, events of different threads stand in the order they happened.
    An `exact` one spells each enumerator as the runtime passed it.
    """

    callbacks: Mapping[str, str]
    ordered: bool = True
    exact: bool = True
    about: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def _promised(self) -> frozenset[str]:
        return frozenset(name for name, answer in self.callbacks.items() if answer == ALWAYS)

    def always(self, *callbacks: str) -> bool:
        return self._promised.issuperset(callbacks)

    def ever(self, callback: str) -> bool:
        return self.callbacks.get(callback) in (ALWAYS, PAIRED, SOMETIMES)


def recording() -> Any:
    return builtin("profiles/recording.yaml")


@cache
def callback_signatures() -> Mapping[str, Signature]:
    """Every callback by its short name. Of two names for one event, the newer stands."""
    interface = load_interface(None)
    newest = {event.id: event for event in sorted(interface.events.values(), key=lambda e: e.since)}
    signatures = {
        event.name.removeprefix(CALLBACK_PREFIX): event.signature
        for _, event in sorted(newest.items())
    }
    for name in recording()["device_callbacks"]:
        signatures[name] = interface.signatures[f"{CALLBACK_PREFIX}{name}_t"]
    return signatures


@cache
def settable_callbacks() -> tuple[str, ...]:
    """The callbacks that ompt_set_callback takes."""
    return tuple(n for n in callback_signatures() if n not in recording()["device_callbacks"])


@cache
def older_forms() -> Mapping[str, str]:
    """For each callback that replaces another, the one that may not be registered beside it."""
    return {
        event.name.removeprefix(CALLBACK_PREFIX): event.excludes.removeprefix(CALLBACK_PREFIX)
        for event in load_interface(None).events.values()
        if event.excludes
    }


def default_callbacks() -> tuple[str, ...]:
    return tuple(name for name in settable_callbacks() if name not in older_forms().values())


@cache
def event_fields() -> Mapping[str, Mapping[str, Field]]:
    fields = {
        name: {p.name: kept for p in signature.params if (kept := _field(name, p))}
        for name, signature in callback_signatures().items()
    }
    fields["dispatch"] |= {name: Field(name, "number") for name in ("start", "iterations")}
    for name, creation in recording()["creates"].items():
        if "new" in creation:
            fields[name]["initial_value"] = Field("initial_value", "number")
    for name, members in recording()["records"].items():
        fields[name] = {member: Field(member, kind) for member, kind in members.items()}
    return fields


def _field(callback: str, param: Param) -> Field | None:
    if param.name in recording()["arrays"].get(callback, ()):
        return Field(param.name, "array")
    if param.holds:
        return Field(param.name, "flags", param.holds)
    if param.type in load_interface(None).enums:
        return Field(param.name, "enum", param.type)
    if param.type in ("ompt_data_t *", "ompt_id_t *"):
        return Field(param.name, "id")
    if "ompt_frame_t" in param.type:
        return None
    if param.type == "const char *":
        return Field(param.name, "text")
    is_address = param.type.endswith("*") or param.type in load_interface(None).signatures
    return Field(param.name, "address" if is_address else "number")


@cache
def enumerated_fields(event_name: str) -> tuple[str, ...]:
    return tuple(f.name for f in event_fields()[event_name].values() if f.enum)


def flag_names(enum: str, bits: int) -> tuple[str | int, ...]:
    """The names of the bits that are set, then the value of any that have none."""
    values = load_interface(None).enums[enum].values
    bits &= 0xFFFFFFFF
    unnamed = bits & ~sum(values.values())
    return (*(name for name, bit in values.items() if bits & bit), *([unnamed] if unnamed else ()))


def show(value: object) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, tuple):
        return "|".join(map(str, value)) or "0"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    if isinstance(value, dict):
        return "(" + ", ".join(map(show, value.values())) + ")"
    return str(value)


def describe(event: Mapping[str, Any]) -> str:
    """An event, or a part of one, in a few words: `work(ompt_work_loop) begin`."""
    kinds = [
        show(event[name])
        for name in enumerated_fields(event["event"])
        if name != "endpoint" and name in event
    ]
    endpoint = str(event.get("endpoint", "")).removeprefix("ompt_scope_")
    return f"{event['event']}{'(' + ', '.join(kinds) + ')' if kinds else ''} {endpoint}".strip()


def spell_out(event: Event) -> str:
    """An event with all its arguments but addresses."""
    fields = event_fields()[event["event"]].values()
    shown = (field.name for field in fields if field.name in event and field.kind != "address")
    return " ".join([event["event"], *(f"{name}={show(event[name])}" for name in shown)])


def json_lines(header: Header, events: Iterable[Event]) -> Iterable[str]:
    """A trace in the stored format."""
    compact = json.JSONEncoder(separators=(",", ":")).encode
    first = {"format": FORMAT_NAME, "version": FORMAT_VERSION, **header.about}
    yield compact({**first, "callbacks": header.callbacks}) + "\n"
    for event in events:
        stored = ("event", "thread", "time", *event_fields()[event["event"]])
        yield compact({name: event[name] for name in stored if name in event}) + "\n"

"""What a trace holds. The fields of each event follow from the interface's declarations."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Signature
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.codecs import CODECS, Codec, FieldKind, codec_of, show
from ompt_lint.trace.modules import Module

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


@dataclass(frozen=True)
class Field:
    """The recorder may leave an `optional` one out. Any trace must have a `required` one."""

    name: str
    kind: FieldKind
    enum: str | None = None
    codec: Codec = CODECS["number"]
    optional: bool = False

    @property
    def required(self) -> bool:
        return self.kind in ("enum", "flags", "id") and not self.optional


@dataclass(frozen=True)
class Header:
    """`callbacks` holds what ompt_set_callback answered for each callback that was registered.

    In an `ordered` trace, events of different threads stand in the order they happened.
    An `exact` one spells each enumerator as the runtime passed it. Each of a scenario's
    `call_chains` is an event's `site`, and then the return addresses of the calls that led there.
    """

    callbacks: Mapping[str, str]
    ordered: bool = True
    exact: bool = True
    about: Mapping[str, Any] = field(default_factory=dict)
    modules: tuple[Module, ...] = ()
    call_chains: tuple[tuple[int, ...], ...] = ()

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
    fields = {name: _callback_fields(name, each) for name, each in callback_signatures().items()}
    records = recording()["records"] | builtin("profiles/inquiries.yaml")["records"]
    return fields | {name: declared_fields(members) for name, members in records.items()}


def _callback_fields(callback: str, signature: Signature) -> dict[str, Field]:
    fields = {}
    for param in signature.params:
        if codec := codec_of(param, param.name in recording()["arrays"].get(callback, ())):
            enum = param.holds or (param.type if codec.kind == "enum" else None)
            fields[param.name] = Field(param.name, codec.kind, enum, codec)
    for name, entry in recording()["unpacked"].get(callback, {}).items():
        fields[name] = replace(fields[name], optional=True)
        members = load_interface(None).records[entry["record"]].members
        fields |= declared_fields({member.name: "unsigned" for member in members})
    if "new" in recording()["creates"].get(callback, ()):
        fields |= declared_fields({"initial_value": "unsigned"})
    if callback not in recording()["device_callbacks"]:
        fields["site"] = Field("site", "address", None, CODECS["address"])
    return fields


def declared_fields(members: Mapping[str, Any]) -> dict[str, Field]:
    """The fields of a record that a profile declares."""
    fields = {}
    for name, member in members.items():
        codec, enum = (member, None) if isinstance(member, str) else next(iter(member.items()))
        fields[name] = Field(name, CODECS[codec].kind, enum, CODECS[codec], optional=not enum)
    return fields


@cache
def enumerated_fields(event_name: str) -> tuple[str, ...]:
    return tuple(f.name for f in event_fields().get(event_name, {}).values() if f.enum)


def kinds_of(event: Mapping[str, Any]) -> Event:
    """An event's name and enumerated arguments."""
    return {
        key: event[key] for key in ("event", *enumerated_fields(event["event"])) if key in event
    }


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
    modules = {"modules": [asdict(module) for module in header.modules]} if header.modules else {}
    yield compact({**first, "callbacks": header.callbacks, **modules}) + "\n"
    for event in events:
        stored = ("event", "thread", "time", *event_fields()[event["event"]])
        yield compact({name: event[name] for name in stored if name in event}) + "\n"

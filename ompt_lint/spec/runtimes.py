"""Runtime profiles: one implementation's names for its OMPT code."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.data import SPEC_DIR, builtin, line_in, read_builtin, read_validated

NOTHING = "(?!)"  # A regular expression.


class Build(NamedTuple):
    name: str
    macros: Mapping[str, bool]
    lacks: Sequence[str] = ()
    skips: Sequence[str] = ()


class ThreadState(NamedTuple):
    state: str = ""
    wait_id: str = ""
    record: str = ""
    setters: Mapping[str, str] = {}


class ReturnAddresses(NamedTuple):
    takes: Sequence[str] = ()
    stores: Sequence[str] = ()
    loads: Sequence[str] = ()
    loads_or_takes: Sequence[str] = ()
    guard: str = ""
    loaded_by: str = NOTHING

    @property
    def names(self) -> set[str]:
        return {*self.takes, *self.stores, *self.loads, *self.loads_or_takes}


class LitSuite(NamedTuple):
    feature: str
    ompt_headers: Sequence[str]
    event_printer: str
    printed_event_prefix: str
    computed_features: str
    usual_features: Sequence[str]
    delays: Sequence[str]
    waits: Sequence[str]


@dataclass(frozen=True, eq=False, repr=False)
class RuntimeProfile:
    """The keys of spec/schema/runtime.yaml."""

    runtime: str
    signs: str
    callbacks: Sequence[str]
    flags: Sequence[str] = ()
    status_macro: str | None = None
    code_addresses: Sequence[str] = ()
    generated_headers: Sequence[str] = ()
    switches: Sequence[str] = ()
    builds: Sequence[Build] = ()
    entry_points: Mapping[str, str] = field(default_factory=dict)
    event_macros: Mapping[str, str] = field(default_factory=dict)
    regions: Mapping[str, str] = field(default_factory=dict)
    closed_in_place: Sequence[str] = ()
    emitted_elsewhere: Mapping[str, Any] | None = None
    lit: LitSuite | None = None
    has_tool: str = ""
    roles: Mapping[str, str] = field(default_factory=dict)
    indexed_by: Mapping[str, str] = field(default_factory=dict)
    outputs: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    ancestors: str = NOTHING
    records: Mapping[str, str] = field(default_factory=dict)
    thread_state: ThreadState = field(default_factory=ThreadState)
    called_by_programs: str = NOTHING
    internal: str = NOTHING
    bystanders: str = NOTHING
    return_addresses: ReturnAddresses = field(default_factory=ReturnAddresses)
    suspends_the_task: str = NOTHING
    hands_over: Mapping[str, Sequence[str]] = field(default_factory=dict)
    takes_over: Mapping[str, Sequence[str]] = field(default_factory=dict)
    deeds: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def words(self) -> set[str]:
        """The names in its expressions for a callback and a flag."""
        return set(re.findall(r"\w+", " ".join([*self.callbacks, *self.flags])))

    @cached_property
    def strict_roles(self) -> list[str]:
        """The expressions for those of its `roles` that a name has wherever it stands."""
        known = builtin("meanings.yaml")["roles"]
        return [each for role, each in self.roles.items() if "only_in_events" not in known[role]]

    @cached_property
    def functions(self) -> set[str]:
        """The functions and macros that it knows by name."""
        pairs = (*self.regions, *self.regions.values(), *self.hands_over, *self.takes_over)
        accessors = (*self.return_addresses.names, *self.thread_state.setters, *self.outputs)
        return {*self.entry_points, *pairs, *accessors}

    def __repr__(self) -> str:
        return f"RuntimeProfile({self.runtime!r})"


@cache
def runtime_profiles(extensions: tuple[Path, ...] = ()) -> tuple[RuntimeProfile, ...]:
    """Users' profiles, which are the extensions in a runtimes/ folder, then ours."""
    theirs = [_validated(path) for path in extensions if is_runtime_profile(path)]
    ours = map(read_builtin, sorted((SPEC_DIR / "profiles" / "runtimes").glob("*.yaml")))
    return tuple(map(_profile, [*theirs, *ours]))


def is_runtime_profile(path: Path) -> bool:
    return path.parent.name == "runtimes"


def _validated(path: Path) -> Any:
    document = read_validated(path, "runtime")
    meanings = builtin("meanings.yaml")
    steps = [step for order in meanings["orders"] for step in order["steps"]]
    for kind, key, names, known in (
        ("routine", "entry_points", dict.values, builtin("routines.yaml")["routines"]),
        ("role", "roles", dict.keys, meanings["roles"]),
        ("role", "indexed_by", dict.values, meanings["roles"]),
        ("step", "deeds", dict.keys, steps),
    ):
        for name in (name for name in names(document.get(key, {})) if name not in known):
            cause = f"no {kind} '{name}'{did_you_mean(name, known)}"
            raise InputError(cause, path, line_in(path, [key]))
    return document


def _profile(document: Mapping[str, Any]) -> RuntimeProfile:
    fields = {key: value for key, value in document.items() if key != "version"}
    fields["builds"] = [Build(**build) for build in document.get("builds", ())]
    fields["lit"] = LitSuite(**document["lit"]) if "lit" in document else None
    fields["thread_state"] = ThreadState(**document.get("thread_state", {}))
    fields["return_addresses"] = ReturnAddresses(**document.get("return_addresses", {}))
    return RuntimeProfile(**fields)

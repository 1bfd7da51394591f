"""Runtime profiles: one implementation's names for its OMPT code."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.data import SPEC_DIR, builtin, read_builtin, read_validated


class Build(NamedTuple):
    name: str
    macros: Mapping[str, bool]
    lacks: Sequence[str] = ()
    skips: Sequence[str] = ()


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

    @property
    def words(self) -> set[str]:
        """The names in its expressions for a callback and a flag."""
        return set(re.findall(r"\w+", " ".join([*self.callbacks, *self.flags])))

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
    known = builtin("routines.yaml")["routines"]
    for routine in document.get("entry_points", {}).values():
        if routine not in known:
            raise InputError(f"no routine '{routine}'{did_you_mean(routine, known)}", path)
    return document


def _profile(document: Mapping[str, Any]) -> RuntimeProfile:
    fields = {key: value for key, value in document.items() if key != "version"}
    fields["builds"] = [Build(**build) for build in document.get("builds", ())]
    fields["lit"] = LitSuite(**document["lit"]) if "lit" in document else None
    return RuntimeProfile(**fields)

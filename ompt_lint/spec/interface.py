"""A frozen view of the interface's declarations in one OpenMP version."""

import re
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.spec.data import builtin, read_validated
from ompt_lint.spec.declarations import (
    Constant,
    Declaration,
    Enum,
    Enumerator,
    Event,
    Member,
    Param,
    Record,
    Scalar,
    Signature,
)
from ompt_lint.spec.runtimes import is_runtime_profile
from ompt_lint.spec.versions import VERSIONS

DOCUMENTS = ("enums.yaml", "types.yaml", "callbacks.yaml", "entry_points.yaml")
OMPD_DOCUMENT = "ompd.yaml"
_TABLES = (
    "scalars",
    "handles",
    "constants",
    "records",
    "events",
    "functions",
    "signatures",
    "entry_points",
)
_C_TYPE_WORDS = re.compile(
    r"\b(const|void|char|short|int|long|signed|unsigned|float|double|size_t|u?int(8|16|32|64)_t)\b"
)

D = TypeVar("D", bound=Declaration)
Entries = dict[str, dict[str, Any]]


class Interface(Struct, frozen=True, dict=True):
    """`signatures` has every function-pointer type; `entry_points` has some again, by name."""

    version: str | None
    enums: Mapping[str, Enum]
    scalars: Mapping[str, Scalar]
    constants: Mapping[str, Constant]
    records: Mapping[str, Record]
    signatures: Mapping[str, Signature]
    events: Mapping[str, Event]
    entry_points: Mapping[str, Signature]
    functions: Mapping[str, Signature]
    handles: Mapping[str, Declaration] = field(default_factory=dict)

    @cached_property
    def enumerators(self) -> Mapping[str, Enumerator]:
        return {item.name: item for enum in self.enums.values() for item in enum.enumerators}

    @cached_property
    def types(self) -> Mapping[str, Declaration]:
        return {**self.scalars, **self.enums, **self.records, **self.signatures, **self.handles}

    @cached_property
    def names(self) -> Mapping[str, Declaration]:
        """Every identifier that omp-tools.h gives a meaning."""
        return {**self.types, **self.enumerators, **self.constants, **self.functions}


@cache
def load_interface(version: str | None = None, extensions: tuple[Path, ...] = ()) -> Interface:
    """The interface of `version`, or the union of all versions, with vendors' additions."""
    if version not in (None, *VERSIONS):
        raise InputError(f"no OpenMP version '{version}'; there are {', '.join(VERSIONS)}")
    return _interface(version, _merged(DOCUMENTS, extensions))


@cache
def load_header_interface(extensions: tuple[Path, ...] = ()) -> Interface:
    """All that omp-tools.h declares in any version: OMPT, and OMPD, which serves debuggers."""
    return _interface(None, _merged((*DOCUMENTS, OMPD_DOCUMENT), extensions))


def _interface(version: str | None, tables: dict[str, Entries]) -> Interface:
    def current(items: list[D]) -> dict[str, D]:
        return {item.name: item for item in items if item.exists_in(version)}

    entry_points = [_signature(entry) for entry in tables["entry_points"].values()]
    signatures = [_signature(entry) for entry in tables["signatures"].values()]
    signatures += [replace(item, name=f"{item.name}_t") for item in entry_points]
    by_name = {item.name: item for item in signatures}
    events = [_event(entry, by_name[entry["signature"]]) for entry in tables["events"].values()]
    enums = [_enum(entry, version) for entry in tables["enums"].values()]
    return Interface(
        version=version,
        enums=current([_event_enum(current(events)), *enums]),
        scalars=current([Scalar(**entry) for entry in tables["scalars"].values()]),
        constants=current([Constant(**entry) for entry in tables["constants"].values()]),
        records=current([_record(entry, version) for entry in tables["records"].values()]),
        signatures=current(signatures),
        events=current(events),
        entry_points=current(entry_points),
        functions=current([_signature(entry) for entry in tables["functions"].values()]),
        handles=current([Declaration(**entry) for entry in tables["handles"].values()]),
    )


@cache
def _merged(documents: tuple[str, ...], extensions: tuple[Path, ...]) -> dict[str, Entries]:
    tables: dict[str, Entries] = {table: {} for table in ("enums", *_TABLES)}
    for name in documents:
        _add(tables, builtin(name), None)
    for path in filterfalse(is_runtime_profile, extensions):
        _add(tables, read_validated(path, "interface"), path)
        _check_references(tables, path)
    return tables


def _add(tables: dict[str, Entries], document: Mapping[str, Any], path: Path | None) -> None:
    origin = {"extension": True, "section": path.name} if path else {}

    def insert(entries: Entries, name: str, entry: Mapping[str, Any]) -> None:
        if name in entries and not (path and name.startswith("ompd_")):  # Users had OMPD first.
            raise InputError(f"'{name}' is already declared; an extension can only add", path)
        entries[name] = {**origin, **entry, "name": name}

    for table in _TABLES:
        for name, entry in document.get(table, {}).items():
            insert(tables[table], name, entry)
    for name, entry in document.get("enums", {}).items():
        enum = tables["enums"].setdefault(name, {**origin, **entry, "name": name, "values": {}})
        inherited = {key: entry[key] for key in ("section", "since") if key in entry}
        for value_name, value in entry["values"].items():
            fields = value if isinstance(value, dict) else {"value": value}
            insert(enum["values"], value_name, {**inherited, **fields, "enum": name})


def _check_references(tables: dict[str, Entries], path: Path) -> None:
    types = {*tables["enums"], *tables["scalars"], *tables["records"], *tables["signatures"]}
    types |= {*tables["handles"], *(f"{name}_t" for name in tables["entry_points"])}
    types.add(builtin("callbacks.yaml")["event_enum"]["name"])
    for table in _TABLES:
        for name, entry in tables[table].items():
            parts = [entry, *entry.get("params", ()), *entry.get("members", ())]
            uses = [(part.get(key, ""), types) for part in parts for key in ("type", "returns")]
            uses += [(part.get("holds", ""), set(tables["enums"])) for part in parts]
            uses.append((entry.get("signature", ""), set(tables["signatures"])))
            for spelling, known in uses:
                word = _C_TYPE_WORDS.sub("", spelling).strip("* ")
                if word and word not in known:
                    hint = did_you_mean(word, known)
                    raise InputError(f"'{name}' uses the undeclared type '{word}'{hint}", path)


def _signature(entry: Mapping[str, Any]) -> Signature:
    return Signature(**{**entry, "params": tuple(Param(**param) for param in entry["params"])})


def _event(entry: Mapping[str, Any], signature: Signature) -> Event:
    return Event(**{"section": signature.section, **entry, "signature": signature})


def _record(entry: Mapping[str, Any], version: str | None) -> Record:
    members = [Member(section=entry["section"], **member) for member in entry["members"]]
    return Record(**{**entry, "members": tuple(m for m in members if m.exists_in(version))})


def _enum(entry: Mapping[str, Any], version: str | None) -> Enum:
    enumerators = [Enumerator(**value) for value in entry["values"].values()]
    fields = {key: value for key, value in entry.items() if key != "values"}
    return Enum(**fields, enumerators=tuple(e for e in enumerators if e.exists_in(version)))


def _event_enum(events: Mapping[str, Event]) -> Enum:
    enum = builtin("callbacks.yaml")["event_enum"]
    shared = Declaration.__struct_fields__
    enumerators = (
        Enumerator(
            **{key: getattr(event, key) for key in shared}, value=event.id, enum=enum["name"]
        )
        for event in events.values()
    )
    return Enum(**enum, enumerators=tuple(enumerators))

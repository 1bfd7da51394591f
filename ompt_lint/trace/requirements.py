"""The requirements of spec/sequences/, and the selectors that they are written in."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ompt_lint.findings.finding import Severity
from ompt_lint.spec.data import SPEC_DIR, builtin
from ompt_lint.spec.versions import VERSIONS

MONITOR_KINDS = (
    "bracket",
    "nesting",
    "lifetime",
    "order",
    "values",
    "coverage",
    "enumerators",
    "inquiry",
    "lateness",
)

Selector = Mapping[str, Any]


@dataclass(frozen=True)
class Requirement:
    """`monitor` is the kind that judges it in any trace; without one, only the model can.

    A `note` is about something that the text allows, but that a tool loses by. `covers` names
    further sections that ask for the same.
    """

    id: str
    says: str
    section: str
    since: str = VERSIONS[0]
    pedantic: bool = False
    across_threads: bool = False
    needs: tuple[str, ...] = ()
    monitor: str | None = None
    settings: Any = field(default=None, compare=False)
    severity: Severity = "error"
    covers: tuple[str, ...] = ()
    tested_by: Any = field(default=None, compare=False)

    @property
    def reference(self) -> str:
        return f"OpenMP 6.0 §{self.section}"


@dataclass(frozen=True)
class Strictness:
    """Which requirements apply. Without a version, what any version allows is accepted."""

    version: str | None = None
    pedantic: bool = False

    def includes(self, requirement: Requirement) -> bool:
        return self.reaches(requirement.since) and (self.pedantic or not requirement.pedantic)

    def reaches(self, version: str) -> bool:
        return (self.version or VERSIONS[0]) >= version


def sequence_documents() -> Iterator[Any]:
    for path in sorted((SPEC_DIR / "sequences").glob("*.yaml")):
        yield builtin(f"sequences/{path.name}")


@cache
def requirements() -> Mapping[str, Requirement]:
    entries = (entry for document in sequence_documents() for entry in document["requirements"])
    return {entry["id"]: _requirement(entry) for entry in entries}


def mandatory_callbacks() -> list[str]:
    """Those for which ompt_set_callback must answer ompt_set_always, in any version."""
    settings = (each.settings for each in requirements().values() if each.monitor == "inquiry")
    return list(dict.fromkeys(name for each in settings for name in each.get("callbacks", ())))


def _requirement(entry: Mapping[str, Any]) -> Requirement:
    kind = next((kind for kind in MONITOR_KINDS if kind in entry), None)
    fields = {key: value for key, value in entry.items() if key != kind}
    fields |= {key: tuple(entry.get(key, ())) for key in ("needs", "covers")}
    return Requirement(**fields, monitor=kind, settings=entry[kind] if kind else None)


def selects(selector: Selector, event: Mapping[str, Any]) -> bool:
    """A selector gives each field a value, a list of values, or `has`, `lacks` or `not` lists."""
    for name, wanted in selector.items():
        value = event.get(name)
        if value != wanted and (type(wanted) is str or not accepts(wanted, value)):
            return False
    return True


def accepts(wanted: Any, value: Any) -> bool:
    if isinstance(wanted, list):
        return value in wanted
    if not isinstance(wanted, dict):
        return bool(value == wanted)
    flags = value if isinstance(value, tuple) else ()
    return (
        value not in wanted.get("not", ())
        and all(flag in flags for flag in wanted.get("has", ()))
        and not any(flag in flags for flag in wanted.get("lacks", ()))
        and ("one_of" not in wanted or sum(flag in flags for flag in wanted["one_of"]) == 1)
        and ("any_of" not in wanted or any(flag in flags for flag in wanted["any_of"]))
    )


def callbacks_of(selectors: Iterable[Selector]) -> set[str]:
    names: set[str] = set()
    for selector in selectors:
        named = selector.get("event", [])
        names.update([named] if isinstance(named, str) else named)
    return names

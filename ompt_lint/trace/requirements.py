"""The requirements of spec/sequences/, and the ways a trace can break one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from ompt_lint.findings.finding import Finding
from ompt_lint.findings.rules import Hit, builtin_rules
from ompt_lint.spec.data import SPEC_DIR, builtin
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.events import Event

MONITOR_KINDS = (
    "bracket",
    "nesting",
    "lifetime",
    "order",
    "values",
    "coverage",
    "enumerators",
    "inquiry",
)

Selector = Mapping[str, Any]


@dataclass(frozen=True)
class Requirement:
    """`monitor` is the kind that judges it in any trace; without one, only the model can.

    A `warning` is about something that the text allows, but that a tool loses by. `covers` names
    further sections that ask for the same. `erratic` is a pattern for the findings about a value
    that may hold anything, once a runtime is known to break this requirement with it.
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
    warning: bool = False
    covers: tuple[str, ...] = ()
    tested_by: Any = field(default=None, compare=False)
    erratic: str = ""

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


@dataclass(frozen=True)
class Violation:
    """`event` is where it shows. `wanted` is an event that should be there, as far as known."""

    requirement: Requirement
    rule: str
    event: Event
    subject: str
    expected: str | None = None
    found: str | None = None
    wanted: Event | None = None

    def finding(self, path: str) -> Finding:
        values = {
            "subject": self.subject,
            "expected": self.expected,
            "found": self.found,
            "says": self.requirement.says,
            "requirement": self.requirement.id,
        }
        given = {name: value for name, value in values.items() if value is not None}
        hit = Hit(self.event.get("line", 1), 1, given, reference=self.requirement.reference)
        finding = builtin_rules()[f"trace/{self.rule}"].finding(path, hit)
        return replace(finding, severity="warning") if self.requirement.warning else finding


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


def show_wanted(wanted: Any) -> str:
    if isinstance(wanted, list):
        return " or ".join(map(show_wanted, wanted))
    if not isinstance(wanted, dict):
        return "NULL" if wanted is None else str(wanted)
    words = {
        "has": "with",
        "lacks": "without",
        "not": "other than",
        "one_of": "with exactly one of",
        "any_of": "with any of",
    }
    parts = (
        f"{words[key]} {', '.join(map(show_wanted, names))}"
        for key, names in wanted.items()
        if names
    )
    return "a value " + " and ".join(parts)


def callbacks_of(selectors: Iterable[Selector]) -> set[str]:
    names: set[str] = set()
    for selector in selectors:
        named = selector.get("event", [])
        names.update([named] if isinstance(named, str) else named)
    return names

"""Turns the patterns of spec/sequences/ into the events that one construct may report."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ompt_lint.trace.events import Header
from ompt_lint.trace.requirements import (
    Requirement,
    Selector,
    Strictness,
    accepts,
    requirements,
    sequence_documents,
)

Facts = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Expect:
    """One event. `also` has further demands on it, each from a requirement of its own."""

    selector: Selector
    requirement: Requirement
    also: tuple[tuple[Requirement, Selector], ...] = ()


@dataclass(frozen=True)
class BodyRuns:
    """The program runs the construct's body, or one iteration or section of it."""


@dataclass(frozen=True)
class Choice:
    alternatives: tuple["Sequence", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Sequence"


@dataclass(frozen=True)
class Deviation:
    """Events that must not be there, named so that they make one finding and mislead no other."""

    part: "Sequence"


Element = Expect | BodyRuns | Choice | Repeat | Deviation
Sequence = tuple[Element, ...]


@cache
def pattern_table() -> Mapping[str, Any]:
    return {
        name: pattern
        for document in sequence_documents()
        for name, pattern in document.get("patterns", {}).items()
    }


def ambient(name: str, facts: Facts) -> list[Selector]:
    """Events that may stand anywhere in the pattern. `ambient_from` names a fact and a pattern."""
    pattern = pattern_table()[name]
    borrowed = pattern.get("ambient_from")
    return [*pattern.get("ambient", ()), *(ambient(borrowed, {}) if facts.get(borrowed) else ())]


@dataclass(frozen=True)
class Expander:
    """Events of callbacks that are not registered drop out; those not promised are optional."""

    header: Header
    strictness: Strictness

    def expand(self, name: str, facts: Facts, by: str | None = None) -> Sequence:
        pattern = pattern_table()[name]
        variables = dict(facts)
        for variable, entries in pattern.get("let", {}).items():
            values = [entry["is"] for entry in entries if self._applies(entry, facts)]
            variables[variable] = _flat(values)
        return self._sequence(pattern["sequence"], variables, by)

    def _applies(self, element: Mapping[str, Any], facts: Facts) -> bool:
        conditions = element.get("when", {}).items()
        return self._is_of_version(element) and all(accepts(v, facts.get(k)) for k, v in conditions)

    def _is_of_version(self, element: Any) -> bool:
        """Without a version, the forms of all versions are accepted."""
        if not (version := self.strictness.version) or element == "body":
            return True
        has_ended = "until" in element and version >= element["until"]
        return version >= element.get("since", version) and not has_ended

    def _sequence(self, elements: Iterable[Any], facts: Facts, by: str | None) -> Sequence:
        return tuple(part for element in elements for part in self._element(element, facts, by))

    def _element(self, element: Any, facts: Facts, by: str | None) -> Iterator[Element]:
        if element == "body":
            yield BodyRuns()
        elif self._applies(element, facts):
            parts = self._parts(element, facts, element.get("by", by))
            if "by" in element and not self.strictness.includes(requirements()[element["by"]]):
                without_events = tuple(part for part in parts if isinstance(part, BodyRuns))
                parts = (Choice((parts, without_events)),)
            yield from parts

    def _parts(self, element: Mapping[str, Any], facts: Facts, by: str | None) -> Sequence:
        if "expect" in element:
            requirement = requirements()[str(by)]
            section = element.get("section", requirement.section)
            return self._expect(element, facts, replace(requirement, section=section))
        if "use" in element:
            return self.expand(
                element["use"], {**facts, **_fill(element.get("with", {}), facts)}, by
            )
        if "choice" in element:
            forms = (part for part in element["choice"] if self._is_of_version(part[0]))
            return (Choice(tuple(self._sequence(part, facts, by) for part in forms)),)
        if "optional" in element:
            return (Choice((self._sequence(element["optional"], facts, by), ())),)
        if "deviation" in element:
            return (Deviation(self._sequence(element["deviation"], facts, by)),)
        part = self._sequence(element["repeat"], facts, by)
        if "times" in element:
            return part * int(_fill(element["times"], facts))
        return (Repeat(part),) if part else ()

    def _expect(self, element: Mapping[str, Any], facts: Facts, by: Requirement) -> Sequence:
        callback = element["expect"]["event"]
        if not self.header.ever(callback):
            return ()
        also = tuple(
            (requirement, _fill({k: v for k, v in more.items() if k not in ("by", "when")}, facts))
            for more in element.get("also", ())
            if self.strictness.includes(requirement := requirements()[more["by"]])
            and self._applies(more, facts)
        )
        expect = Expect(_fill(element["expect"], facts), by, also)
        return (expect,) if self.header.always(callback) else (Choice(((expect,), ())),)


def _fill(value: Any, facts: Facts) -> Any:
    if isinstance(value, str):
        return facts[value[1:]] if value.startswith("$") else value
    if isinstance(value, dict):
        return {key: _fill(item, facts) for key, item in value.items()}
    if isinstance(value, list):
        return _flat(_fill(item, facts) for item in value)
    return value


def _flat(values: Iterable[Any]) -> list[Any]:
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return list(dict.fromkeys(items))

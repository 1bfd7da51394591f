"""An argument is legal here."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import Event, event_fields
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape
from ompt_lint.trace.requirements import accepts
from ompt_lint.trace.state.circumstances import circumstances
from ompt_lint.trace.state.tracker import TRACKED_KEYS
from ompt_lint.trace.violations import (
    ABORTING_RULES,
    UNSAID,
    Accepted,
    Term,
)


class Values(Monitor):
    """A check is skipped where the trace lacks its argument or the field it is compared with."""

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        for check in self.settings:
            name = check["argument"]
            if not sample.matches(check["at"]) or name not in event_fields()[sample["event"]]:
                continue
            # The shape settles an enumerated argument once for all its events.
            if "is" in check and not (name in sample and accepts(check["is"], sample[name])):
                yield self._is(check)
            if "equals" in check:
                yield self._equals(check)
            if "below" in check:
                yield partial(self._below, check)

    def _is(self, check: Mapping[str, Any]) -> Handler:
        name, wanted = check["argument"], check["is"]

        def handle(event: Event) -> None:
            if name in event and not accepts(wanted, event[name]):
                self._wrong(check, event, Accepted(wanted))

        return handle

    def _equals(self, check: Mapping[str, Any]) -> Handler:
        name, other = check["argument"], check["equals"]

        def handle(event: Event) -> None:
            try:
                if event[name] == event[other]:
                    return
            except KeyError:
                return
            second = check.get("or_equals")
            if event[name] not in check.get("or", ()) and not (
                second in event and event[second] == event[name]
            ):
                is_tracked = other in TRACKED_KEYS
                self._wrong(
                    check,
                    event,
                    Term(other, {"value": event[other]}) if is_tracked else event[other],
                )

        return handle

    def _below(self, check: Mapping[str, Any], event: Event) -> None:
        value, limit = event.get(check["argument"]), event.get(check["below"])
        if value is not None and limit is not None and value >= limit:
            self._wrong(
                check, event, Term("less-than", {"value": limit, "argument": check["below"]})
            )

    def _wrong(self, check: Mapping[str, Any], event: Event, expected: object) -> None:
        if "within" in check and check["within"] not in circumstances(event["stay"]):
            return
        name, rule = check["argument"], check.get("rule", "wrong-argument")
        # Where the record itself should not be there, what it ought to hold says nothing.
        if rule in (*ABORTING_RULES, "missing-event", "unexpected-event"):
            expected = UNSAID
        problem = check.get("problem", "record" if "what" in event else "argument")
        argument = event.get("what") or name
        self.report(rule, event, problem, argument=argument, expected=expected, found=event[name])


class Enumerators(Monitor):
    """Each enumerated argument holds a value that the interface declares and has not removed."""

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        version = self.shared.strictness.version if self.shared.header.exact else None
        declared = load_interface(None).enumerators
        for field in event_fields()[sample["event"]].values():
            if not field.enum:
                continue
            values = sample[field.name] if field.kind == "flags" else [sample[field.name]]
            for value in values:
                known = declared.get(value)
                if not known or known.enum != field.enum or (version and known.removed_in(version)):
                    term = "of-type-in" if known and version else "of-type"
                    expected = Term(term, {"type": field.enum, "version": version})
                    yield partial(self._wrong, field.name, value, expected)

    def _wrong(self, name: str, value: object, expected: Term, event: Event) -> None:
        fields = {"argument": name, "expected": expected, "found": value}
        self.report(
            "wrong-argument", event, "enumerator", about={"event": event["event"]}, **fields
        )

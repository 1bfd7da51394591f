"""An argument is legal here."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import Event, describe, event_fields, show
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape
from ompt_lint.trace.requirements import accepts, show_wanted


class Values(Monitor):
    """A check is skipped where the trace lacks its argument or the field it is compared with."""

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        for check in self.settings:
            if sample.matches(check["at"]) and check["argument"] in event_fields()[sample["event"]]:
                tests = {"is": self._is, "equals": self._equals, "below": self._below}
                yield from (partial(test, check) for key, test in tests.items() if key in check)

    def _is(self, check: Mapping[str, Any], event: Event) -> None:
        name = check["argument"]
        if name in event and not accepts(check["is"], event[name]):
            self._wrong(check, event, show_wanted(check["is"]))

    def _equals(self, check: Mapping[str, Any], event: Event) -> None:
        name, other = check["argument"], check["equals"]
        if name not in event or other not in event or event[name] == event[other]:
            return
        if event[name] not in check.get("or", ()):
            meaning = f" (the {other.replace('_', ' ')})" if other.startswith("current_") else ""
            self._wrong(check, event, show(event[other]) + meaning)

    def _below(self, check: Mapping[str, Any], event: Event) -> None:
        value, limit = event.get(check["argument"]), event.get(check["below"])
        if value is not None and limit is not None and value >= limit:
            self._wrong(check, event, f"less than {limit} ({check['below']})")

    def _wrong(self, check: Mapping[str, Any], event: Event, expected: str) -> None:
        name = check["argument"]
        subject = check.get("subject", f"{name} of {describe(event)}")
        if "what" in event:
            subject = event["what"]
        rule = check.get("rule", "wrong-argument")
        self.report(rule, event, subject, expected=expected, found=show(event[name]))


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
                    edition = f" in OpenMP {version}" if known and version else ""
                    yield partial(self._wrong, field.name, value, f"an {field.enum}{edition}")

    def _wrong(self, name: str, value: object, expected: str, event: Event) -> None:
        subject = f"{name} of {event['event']}"
        self.report("wrong-argument", event, subject, expected=expected, found=show(value))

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
                self._wrong(check, event, show_wanted(wanted))

        return handle

    def _equals(self, check: Mapping[str, Any]) -> Handler:
        name, other = check["argument"], check["equals"]
        meaning = (
            f" (the {other.replace('_', ' ')})"
            if other.startswith(("current_", "starting_"))
            else ""
        )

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
                self._wrong(check, event, show(event[other]) + meaning)

        return handle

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
        # A run's ending is no argument, and "expected: NULL" would say nothing of it.
        wanted = None if event["event"] == "exit" else expected
        self.report(rule, event, subject, expected=wanted, found=show(event[name]))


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

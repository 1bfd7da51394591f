"""The parts that a team's members report add up to the whole, once."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ompt_lint.trace.events import Event
from ompt_lint.trace.intervals import Intervals
from ompt_lint.trace.monitors.base import Handler, Monitor, Shape, Shared, mismatch
from ompt_lint.trace.requirements import Requirement, callbacks_of
from ompt_lint.trace.state.objects import Team
from ompt_lint.trace.violations import (
    Term,
    Violation,
)

_MAX_HELD = 100


@dataclass(slots=True)
class _Construct:
    """One construct as a whole team meets it. Each way of counting has intervals of its own."""

    first: Event
    opened: int = 0
    closed: int = 0
    cancelled: bool = False
    parts: dict[int, Intervals] = field(default_factory=dict)


def parts_found(covered: Intervals, whole: int, counted: bool = False) -> Term:
    if counted:
        return Term("some-parts" if covered.total else "no-parts", {"parts": covered.total})
    if covered.is_exactly(whole, start=1):
        return Term("from-one", {"parts": covered})
    return Term("some-parts" if covered.total else "no-parts", {"parts": covered})


class Coverage(Monitor):
    """The n-th `open` of each member is the same construct. `per: region` has one for the team.

    Verdicts wait for the end of the region, because a cancellation excuses them.
    """

    def __init__(self, requirement: Requirement, shared: Shared) -> None:
        super().__init__(requirement, shared)
        self._per_region = self.settings.get("per") == "region"
        self._waits = self.settings.get("waits")

    def can_judge(self) -> bool:
        selectors = [self.settings["open"], self.settings["close"]]
        selectors += (part["at"] for part in self.settings.get("parts", ()))
        callbacks = {"implicit_task", "parallel_begin", "parallel_end", *callbacks_of(selectors)}
        return self.shared.header.always(*callbacks)

    def handlers(self, sample: Shape) -> Iterator[Handler]:
        if sample.matches(self.settings["open"]):
            yield self._open
        for number, part in enumerate(self.settings.get("parts", ())):
            if sample.matches(part["at"]):
                yield partial(self._part, number, part)
        if sample.matches(self.settings["close"]):
            yield self._close
        if "cancelled_by" in self.settings and sample.matches(self.settings["cancelled_by"]):
            yield self._cancel
        if sample["event"] == "parallel_end":
            yield self._region_ends

    def _team(self, event: Event) -> Team | None:
        if self._per_region:
            return event.get("team")
        return event["member"].team if event["member"] else None

    def _state(self, team: Team) -> tuple[dict[int, _Construct], list[Violation]]:
        state: tuple[dict[int, _Construct], list[Violation]] | None = team.shared.get(self)
        if state is None:
            state = team.shared[self] = ({}, [])
        return state

    def _number(self, event: Event) -> int:
        number: int = 0 if self._per_region else event["member"].private.get(self, 0)
        return number

    def _current(self, event: Event) -> _Construct | None:
        team = self._team(event)
        state = team.shared.get(self) if team else None
        construct: _Construct | None = state and state[0] and state[0].get(self._number(event))
        return construct or None

    def _open(self, event: Event) -> None:
        if not (team := self._team(event)):
            return
        constructs, number = (team.shared.get(self) or self._state(team))[0], 0
        if not self._per_region:
            private = event["member"].private
            number = private[self] = private.get(self, 0) + 1
        if not (construct := constructs.get(number)):
            construct = constructs[number] = _Construct(event)
        construct.opened += 1
        for name in self.settings.get("agree", ()):
            first = construct.first
            if name in first and name in event and first[name] != event[name]:
                self._hold(team, mismatch(self.requirement, first, event, name))
        if self._waits and construct.opened == team.size:
            del constructs[number]

    def _part(self, number: int, part: Mapping[str, Any], event: Event) -> None:
        construct, team = self._current(event), self._team(event)
        # An explicit task that runs in the construct's barrier reports iterations of its own.
        if not construct or not team or not (self._per_region or event["member"].is_running):
            return
        covered = construct.parts.get(number) or construct.parts.setdefault(number, Intervals())
        start = event.get(part["start"]) if "start" in part else covered.total
        length = event.get(part["length"]) if "length" in part else 1
        if start is None or length is None:
            construct.cancelled = True  # The trace does not show this part, so nothing adds up.
        elif overlap := covered.add(start, length):
            self._hold(
                team, self._gap(event, "repeated-part", Term("once"), Term("again"), overlap)
            )

    def _cancel(self, event: Event) -> None:
        if construct := self._current(event):
            construct.cancelled = True

    def _close(self, event: Event) -> None:
        if not (construct := self._current(event)) or not (team := self._team(event)):
            return
        if self._waits:
            details = {"count": construct.opened, "size": team.size}
            self._hold(
                team,
                Violation(
                    self.requirement, "unexpected-event", event, "early-end", details=details
                ),
            )
            return
        construct.closed += 1
        if self._per_region or construct.closed == team.size:
            del self._state(team)[0][self._number(event)]
            self._add_up(team, construct)

    def _add_up(self, team: Team, construct: _Construct) -> None:
        size = self.settings["size"]
        whole = team.size if size == "team" else construct.first.get(size, size)
        excusable = "cancelled_by" in self.settings and not self.shared.header.always("cancel")
        if construct.cancelled or excusable or not isinstance(whole, int):
            return
        counted = "start" not in self.settings["parts"][0]
        for covered in construct.parts.values() or [Intervals()]:
            if not covered.is_exactly(whole):
                expected: object = whole if counted else Intervals.whole(whole)
                found = parts_found(covered, whole, counted)
                self._hold(team, self._gap(construct.first, "parts", expected, found))

    def _gap(
        self, event: Event, problem: str, expected: object, found: Term, part: str = ""
    ) -> Violation:
        wanted = {"event": self.settings["parts"][0]["at"]["event"]}
        details = {"unit": self.settings["unit"], "part": part}
        return Violation(
            self.requirement,
            "work-coverage",
            event,
            problem,
            "",
            expected,
            found,
            wanted,
            event,
            details=details,
        )

    def _hold(self, team: Team, violation: Violation) -> None:
        held = self._state(team)[1]
        if self._per_region or team.size == 1:
            self.shared.report(violation)
        elif len(held) < _MAX_HELD:
            held.append(violation)

    def _region_ends(self, event: Event) -> None:
        team = event["team"]
        if not team or self not in team.shared or self._per_region:
            return
        if team.cancelled or not self.shared.header.always("cancel"):
            return
        constructs, held = self._state(team)
        for construct in constructs.values():
            if team.size and construct.opened < team.size:
                details = {"count": team.size - construct.opened}
                absent = Violation(
                    self.requirement,
                    "missing-event",
                    construct.first,
                    "absent-members",
                    details=details,
                )
                self._hold(team, absent)
        for violation in held:
            self.shared.report(violation)
        held.clear()

"""Lists the places in a runtime where a cause most likely lies."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ompt_lint.blame.calls import Calls
from ompt_lint.blame.coverage import Coverage
from ompt_lint.blame.library import Spot
from ompt_lint.blame.sources import Sources
from ompt_lint.engine.sites import CallbackSite
from ompt_lint.execute.results import Result
from ompt_lint.model.judge.failures import subject_event
from ompt_lint.trace.events import Event, kinds_of, settable_callbacks
from ompt_lint.trace.requirements import selects
from ompt_lint.trace.violations import Violation

Role = Literal[
    "dispatches", "should dispatch", "holds the address", "is called", "answers", "is nearby"
]
MOST_SUSPECTS = 5


class Suspect(NamedTuple):
    spot: Spot
    role: Role


@dataclass(frozen=True)
class Detective:
    calls: Calls
    sources: Sources | None
    coverage: Coverage

    def suspects(self, cases: Iterable[tuple[Result, Violation]]) -> list[Suspect]:
        """Each violation votes, and most for its first. A function is named once."""
        votes: Counter[str] = Counter()
        firsts: dict[str, Suspect] = {}
        for result, violation in cases:
            own = list(self._of(result, violation))
            for each in own:
                firsts.setdefault(each.spot.function, each)
            for rank, function in enumerate(dict.fromkeys(e.spot.function for e in own), 1):
                votes[function] += 60 // rank
        chosen = (firsts[function] for function, _ in votes.most_common(MOST_SUSPECTS))
        sources = self.sources
        return [Suspect(sources.placed(spot) if sources else spot, role) for spot, role in chosen]

    def _of(self, result: Result, violation: Violation) -> Iterator[Suspect]:
        if violation.entry:
            yield from self._of_answer(result, violation)
        elif _is_absence(violation):
            yield from self._of_absence(result, violation)
        elif "site" in violation.event:
            yield from self._of_event(result, violation.event, violation.argument)
            for each in _before(result, violation.event)[:1]:
                yield from _as("is nearby", self.calls.way_to(result, each)[:1])
        elif violation.rule != "wrong-result":
            # A wrong result shows long after it arose, so the last events say nothing of it.
            for each in _before(result, violation.event)[:2]:
                yield from _as("is nearby", self.calls.way_to(result, each)[:2])

    def _of_event(self, result: Result, event: Event, argument: str = "") -> Iterator[Suspect]:
        way = self.calls.way_to(result, event)
        if argument == "codeptr_ra":
            yield from _as("holds the address", self.calls.spots(result, event.get(argument))[-1:])
            yield from _as("is called", way[-1:])
        sites = self.sources.able_to_dispatch(kinds_of(event)) if self.sources and not way else ()
        yield from _as("dispatches", way[:1] or self._ranked(sites, result, event, []))
        yield from _as("is called", way[:0:-1])

    def _of_answer(self, result: Result, violation: Violation) -> Iterator[Suspect]:
        """A frame or a state is the work of the call that the task made last."""
        answering = _as("answers", self.calls.function(violation.entry))
        earlier = _before(result, violation.event)
        about = {
            k: v for k, v in violation.subject.items() if k != "event" or v in settable_callbacks()
        }
        last = next((e for e in earlier if "event" in about and selects(kinds_of(about), e)), None)
        is_about_a_call = violation.requirement.id.startswith(("frames.", "states."))
        if not is_about_a_call:
            yield from answering
        for event in [last] if last else earlier[:1]:
            way = self.calls.way_to(result, event)
            yield from _as("is called", way[-1:])
            yield from _as("dispatches", way[:1])
            yield from _as("is called", way[-2:0:-1])
        yield from answering

    def _of_absence(self, result: Result, violation: Violation) -> Iterator[Suspect]:
        wanted = {**(violation.wanted or violation.subject), "event": subject_event(violation)}
        kinds = {k: v for k, v in kinds_of(wanted).items() if isinstance(v, str)}
        step = violation.event.get("step")
        in_step = (e for e in result.events if "site" in e and e.get("step") == step)
        nearby = [spot for e in in_step for spot in self.calls.way_to(result, e)[:2]]
        if self.sources:
            sites = self.sources.able_to_dispatch(kinds)
            yield from _as("should dispatch", self._ranked(sites, result, violation.event, nearby))
        else:
            elsewhere = (each.spots for each in self.calls.dispatches if selects(kinds, each.event))
            alike = [spots[0] for spots in elsewhere if spots]
            yield from _as(
                "should dispatch", sorted(alike, key=lambda spot: -_affinity(spot, nearby))[:1]
            )
        yield from _as("is nearby", nearby)

    def _ranked(
        self, sites: Sequence[CallbackSite], result: Result, event: Event, nearby: Sequence[Spot]
    ) -> list[Spot]:
        """Likeliest is an unreached site, where the construct's other events come from."""
        if not self.sources:
            return []
        construct = result.scenario.steps.get(event.get("step", 0), result.scenario.root).kind
        spots = {self.sources.spot_of(s): s for s in sites if self.coverage[s] != "not compiled"}

        def likelihood(spot: Spot) -> int:
            is_unreached = self.coverage[spots[spot]] != "reached"
            return _affinity(spot, nearby) + 2 * (construct in spot.function) + 2 * is_unreached

        return sorted(spots, key=likelihood, reverse=True)[:3]


def _as(role: Role, spots: Iterable[Spot]) -> list[Suspect]:
    return [Suspect(spot, role) for spot in spots]


def _is_absence(violation: Violation) -> bool:
    return violation.rule == "missing-event" or (
        violation.rule == "work-coverage" and bool(violation.wanted)
    )


def _before(result: Result, event: Event) -> list[Event]:
    """The earlier callbacks of its thread, the latest first. The end of a run has no thread."""
    earlier = (
        e for e in reversed(result.events) if e["line"] < event.get("line", 0) and "site" in e
    )
    return [each for each in earlier if event["thread"] in (0, each["thread"])]


def _affinity(spot: Spot, nearby: Sequence[Spot]) -> int:
    def file_name(each: Spot) -> str:
        return (each.path or "").rpartition("/")[2]

    if any(each.function == spot.function for each in nearby):
        return 3
    return int(bool(spot.path) and any(file_name(each) == file_name(spot) for each in nearby))

"""Draws plays: first each scenario of the suite, then random ones among them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from math import inf
from random import Random
from typing import Any

from ompt_lint.execute.program import features
from ompt_lint.exercise.play import IllegalTrace, Play
from ompt_lint.exercise.profile import EARLY_START, Liberty, liberties, played_deviations, profile
from ompt_lint.exercise.samples import Sampling
from ompt_lint.fuzz.generate import random_scenario
from ompt_lint.model.constructs.devices import MEMSET, SECOND_DEVICE
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import FORMAT_VERSION, Scenario, build_scenario, builtin_suite
from ompt_lint.trace.events import enumerated_fields, event_fields, older_forms
from ompt_lint.trace.requirements import mandatory_callbacks

# A trace costs more to make than to play, so it is played under several choices of the runtime.
PLAYS_OF_A_TRACE = 8
MEASURED_ROUNDS = 30
_RANDOM_SHARE = 0.6
_EXTRA_SHARE = 0.2
_MEASURED_SHARE = 0.2
_MOST_MEASURED_VISITS = 40
_ANSWER_SHARE = 0.25
_ALWAYS_MEASURED = 8
_ALWAYS_STARTED_EARLY = 2
_SAMPLING_PERIODS = (1, 3, 10, 40)
# The first three call the recorder. The stand-in has one device, and no memset before OpenMP 6.0.
_NOT_PLAYED = ("ask", "sample", "finalize_tool", SECOND_DEVICE, MEMSET)


@cache
def suite() -> list[Scenario]:
    """Only the steps count here. What a scenario registers and requires is for judging runtimes."""
    usable = (s for s in builtin_suite() if not s.optimize and features(s).isdisjoint(_NOT_PLAYED))
    steps = {each.name: each.document["steps"] for each in usable} | profile()["extra_scenarios"]
    names = {repr(each): name for name, each in reversed(steps.items())}
    return [scenario_of(steps[name], name) for name in reversed(names.values())]


@cache
def _by_novelty(registered: frozenset[str]) -> list[Scenario]:
    """The suite, led by the few scenarios that together show the tool every kind of event."""
    kinds = {
        scenario: {
            kind for kind in _kinds(scenario) if {kind[0], older_forms().get(kind[0])} & registered
        }
        for scenario in suite()
    }
    ordered, seen, extra = [], set[object](), profile()["extra_scenarios"]
    while kinds:
        ordered.append(max(kinds, key=lambda each: (len(kinds[each] - seen), each.name in extra)))
        seen |= kinds.pop(ordered[-1])
    return ordered


@cache
def _kinds(scenario: Scenario) -> set[tuple[Any, ...]]:
    events = expected_trace(scenario, 1)[1]
    return {(e["event"], *map(e.get, enumerated_fields(e["event"]))) for e in events}


def empty_play(version: str) -> Play:
    return Play(_empty_scenario(), version)


@cache
def _empty_scenario() -> Scenario:
    return scenario_of([], "empty")


def scenario_of(steps: object, name: str, **settings: object) -> Scenario:
    return build_scenario({"version": FORMAT_VERSION, **settings, "steps": steps}, name)


@dataclass(frozen=True)
class Deck:
    """The plays of a number depend on the seed alone.

    `allowed` are liberties and deviations, and `registered` the tool's callbacks.
    """

    seed: int
    versions: Sequence[str]
    allowed: frozenset[str]
    registered: frozenset[str]

    def plays(self, number: int) -> Iterator[Play]:
        random = Random(f"{self.seed} {number}")
        return self.plays_of(self._scenario(random, number), random, number)

    def plays_of(self, scenario: Scenario, random: Random, number: float = inf) -> Iterator[Play]:
        # The oldest version lacks some events, so the first turn of each scenario has a later one.
        later = self.versions[1:] if number < len(suite()) else ()
        version = random.choice(later or self.versions)
        possible = [
            each
            for each in liberties().values()
            if each.name in self.allowed and each.since <= version
        ]
        of_trace = _drawn(random, possible, "trace")
        play = Play(scenario, version, order=random.randrange(1, 1 << 20))
        for _ in range(PLAYS_OF_A_TRACE):
            taken = of_trace | _drawn(random, possible, "runtime")
            answers = self._answers(random, _drawn(random, possible, "answers"))
            sampling = Sampling(random.choice(_SAMPLING_PERIODS))
            play = replace(play, seed=random.randrange(1 << 20), liberties=taken, sampling=sampling)
            yield replace(play, answers=answers)
        if number < _ALWAYS_STARTED_EARLY and EARLY_START in self.allowed:
            yield replace(play, liberties=of_trace | {EARLY_START})
        yield from self._deviating(play.without(EARLY_START), random)
        is_measured = number < _ALWAYS_MEASURED or random.random() < _MEASURED_SHARE
        if is_measured and scenario.visits <= _MOST_MEASURED_VISITS:
            steady = frozenset(name for name in taken if liberties()[name].steady)
            yield replace(play, liberties=steady, rounds=MEASURED_ROUNDS)

    def _deviating(self, play: Play, random: Random) -> Iterator[Play]:
        names = frozenset(
            name
            for name, each in played_deviations().items()
            if random.random() < each.chance
            and name in self.allowed
            and (not each.steps or play.scenario.has(*each.steps))
        )
        with suppress(IllegalTrace):
            if names and (deviating := play.deviating(names)).deviations:
                yield deviating

    def _scenario(self, random: Random, number: int) -> Scenario:
        if number < len(suite()):
            return _by_novelty(self.registered)[number]
        if random.random() >= _RANDOM_SHARE:
            extra = [each for each in suite() if each.name in profile()["extra_scenarios"]]
            return random.choice(extra if random.random() < _EXTRA_SHARE else suite())
        return self.random_scenario(random)

    @staticmethod
    def random_scenario(random: Random) -> Scenario:
        document = random_scenario(random, "random", _NOT_PLAYED).document
        levels = {key: document[key] for key in document.keys() & {"active_levels"}}
        return scenario_of(document["steps"], "random", **levels)

    def _answers(self, random: Random, taken: frozenset[str]) -> tuple[tuple[str, str], ...]:
        answers: dict[str, str] = {}
        for liberty in sorted(taken):
            optional = sorted(self.registered - set(mandatory_callbacks()))
            if str(liberties()[liberty].answer).endswith("_paired"):
                optional = [name for name in optional if "endpoint" in event_fields()[name]]
            chosen = [name for name in optional if random.random() < _ANSWER_SHARE]
            answers |= dict.fromkeys(chosen or random.sample(optional, len(optional[:1])), liberty)
        return tuple(answers.items())


def _drawn(random: Random, possible: Sequence[Liberty], by: str) -> frozenset[str]:
    return frozenset(e.name for e in possible if e.by == by and random.random() < e.chance)

"""One play: a scenario, and every choice that the stand-in runtime makes in running it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Self

from ompt_lint.execute.recorder_source import event_number
from ompt_lint.exercise import ideal
from ompt_lint.exercise.liberties import CHANGES, with_liberties
from ompt_lint.exercise.profile import liberties, profile
from ompt_lint.exercise.script import Script, script_of
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.checker import Checker
from ompt_lint.trace.codecs import c_value
from ompt_lint.trace.events import ALWAYS, Event, Header, settable_callbacks
from ompt_lint.trace.requirements import Strictness


class IllegalTrace(Exception):
    """Our own monitors refuse the trace, so no tool may be blamed for it."""


@dataclass(frozen=True)
class Play:
    """`order` seeds the model's interleaving, and `seed` the choices of the runtime's C.

    `answers` lists the callbacks that get another answer than ompt_set_always, each with its
    liberty. With `rounds`, the program is repeated that often while its memory is measured.
    """

    scenario: Scenario
    version: str
    order: int = 0
    seed: int = 0
    liberties: frozenset[str] = frozenset()
    answers: tuple[tuple[str, str], ...] = ()
    rounds: int = 0

    @property
    def script(self) -> Script:
        return _script(
            self.scenario, self.version, self.order, self.liberties.intersection(CHANGES)
        )

    @property
    def taken(self) -> list[str]:
        names = self.liberties | {liberty for _, liberty in self.answers}
        return [name for name in liberties() if name in names]

    def without(self, liberty: str) -> Self:
        return replace(self, liberties=self.liberties - {liberty})

    def script_text(self, timeout: float, commented: bool = False) -> str:
        script = self.script
        bits = sum(1 << bit for bit, name in enumerate(liberties()) if name in self.liberties)
        macro, limit = profile()["version_macros"][self.version], round(timeout * 1000)
        sizes = len(script.lines), script.threads, script.objects
        head = " ".join(map(str, (macro, self.seed, limit, self.rounds, bits, *sizes)))
        answers = _answers(self.version, self.answers)
        body = script.commented() if commented else script.text
        return f"ompt-lint-script-1 {head}\nanswers {answers}\n{body}"


@lru_cache(maxsize=64)
def _answers(version: str, special: tuple[tuple[str, str], ...]) -> str:
    answers = dict.fromkeys(ideal.callbacks_in(version), ALWAYS)
    answers |= {name: str(liberties()[each].answer) for name, each in special if name in answers}
    values = {event_number(name): c_value("ompt_set_result_t", a) for name, a in answers.items()}
    return " ".join(str(values.get(number, 0)) for number in range(max(values) + 1))


@lru_cache(maxsize=8)
def _script(scenario: Scenario, version: str, order: int, taken: frozenset[str]) -> Script:
    events = ideal.dispatched(expected_trace(scenario, order)[1])
    events = ideal.with_addresses(ideal.with_prompt_members(events, "late-workers" not in taken))
    events = with_liberties(events, taken, Random(order))
    events = list(ideal.with_all_device_forms(ideal.in_version(events, version)))
    _check(events, version)
    return script_of(events, version)


def _check(events: list[Event], version: str) -> None:
    checker = Checker(Header(dict.fromkeys(settable_callbacks(), ALWAYS)), Strictness(version))
    checker.feed_all({**event, "line": line} for line, event in enumerate(events, 2))
    checker.finish()
    if checker.violations:
        raise IllegalTrace(checker.violations[0].finding("").message)

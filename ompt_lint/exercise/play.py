"""One play: a scenario, and every choice that the stand-in runtime makes in running it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple, Self

from ompt_lint.execute.recorder_source import event_number
from ompt_lint.exercise import dialect
from ompt_lint.exercise.deviations import with_deviations
from ompt_lint.exercise.liberties import CHANGES, with_liberties
from ompt_lint.exercise.profile import liberties
from ompt_lint.exercise.samples import EVERY_POINT, Sampling
from ompt_lint.exercise.script import Script, script_of
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import Scenario
from ompt_lint.spec.versions import DATES
from ompt_lint.trace.codecs import c_value
from ompt_lint.trace.events import ALWAYS, Event
from ompt_lint.trace.monitoring import Monitoring
from ompt_lint.trace.requirements import Strictness
from ompt_lint.trace.violations import Violation
from ompt_lint.trace.wording import finding_of


class IllegalTrace(Exception):
    """Our own monitors refuse the trace, so no tool may be blamed for it."""


class TraceKey(NamedTuple):
    """What the legal events of a play depend on."""

    scenario: Scenario
    version: str
    order: int
    liberties: frozenset[str]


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
    deviations: frozenset[str] = frozenset()
    sampling: Sampling = EVERY_POINT

    @property
    def trace_key(self) -> TraceKey:
        taken = self.liberties.intersection(CHANGES)
        return TraceKey(self.scenario, self.version, self.order, taken)

    @property
    def script(self) -> Script:
        return _script(self.trace_key, self.deviations)

    @property
    def taken(self) -> list[str]:
        names = self.liberties | {liberty for _, liberty in self.answers}
        return [name for name in liberties() if name in names]

    @property
    def caveats(self) -> list[str]:
        """What it does that makes a finding only a warning."""
        return [*sorted(self.deviations), *(n for n in self.taken if liberties()[n].caveat)]

    def without(self, *names: str) -> Self:
        """Each is a liberty or a deviation."""
        return replace(
            self,
            liberties=self.liberties.difference(names),
            answers=tuple(answer for answer in self.answers if answer[1] not in names),
            deviations=self.deviations.difference(names),
        )

    def deviating(self, names: frozenset[str]) -> Self:
        """With those of the deviations that change its trace."""
        _, effective = with_deviations(legal_events(self.trace_key), names)
        return replace(self, deviations=frozenset(effective))

    def script_text(self, timeout: float, commented: bool = False) -> str:
        script = self.script
        bits = sum(1 << bit for bit, name in enumerate(liberties()) if name in self.liberties)
        macro, limit = DATES[self.version], round(timeout * 1000)
        sizes = len(script.lines), script.threads, script.objects
        head = macro, self.seed, limit, self.rounds, bits, *sizes, *self.sampling
        answers = _answers(self.version, self.answers)
        body = script.commented() if commented else script.text
        return f"ompt-lint-script-2 {' '.join(map(str, head))}\nanswers {answers}\n{body}"


@lru_cache(maxsize=64)
def _answers(version: str, special: tuple[tuple[str, str], ...]) -> str:
    answers = dict.fromkeys(dialect.callbacks_in(version), ALWAYS)
    answers |= {name: str(liberties()[each].answer) for name, each in special if name in answers}
    values = {event_number(name): c_value("ompt_set_result_t", a) for name, a in answers.items()}
    return " ".join(str(values.get(number, 0)) for number in range(max(values) + 1))


@lru_cache(maxsize=8)
def _script(key: TraceKey, deviations: frozenset[str]) -> Script:
    return script_of(with_deviations(legal_events(key), deviations)[0], key.version)


@lru_cache(maxsize=8)
def legal_events(key: TraceKey) -> Sequence[Event]:
    """They are shared, and no caller may change them."""
    events = dialect.dispatched(expected_trace(key.scenario, key.order)[1])
    events = dialect.with_prompt_members(events, "late-workers" not in key.liberties)
    events = with_liberties(dialect.with_addresses(events), key.liberties, Random(key.order))
    timed = dialect.with_times(dialect.in_version(events, key.version), Random(key.order))
    events = list(dialect.with_all_device_forms(timed))
    _check(events, key.version)
    return events


def _check(events: list[Event], version: str) -> None:
    def refuse(violation: Violation) -> None:
        if violation.requirement.severity == "error":
            raise IllegalTrace(finding_of(violation, "").message)

    monitoring = Monitoring(dialect.EVERY_CALLBACK, Strictness(version), refuse)
    monitoring.feed_all({**event, "line": line} for line, event in enumerate(events, 2))
    monitoring.finish()

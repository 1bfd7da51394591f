"""Whether a tool can rely on each callback and entry point, and under which constructs not."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.trace.events import ALWAYS, CALLBACK_PREFIX, PAIRED, SOMETIMES
from ompt_lint.trace.inquiry.names import interface_names
from ompt_lint.triage.causes import Cause

Status = Literal["reliable", "unreliable", "absent", "not exercised"]
_LOOKUPS = ("inquiry.lookup", "target.tracing-entry-points")
# A name that goes wrong in more of the scenarios that use it has no mere exceptions.
_MOST_BROKEN = 0.75


@dataclass(frozen=True)
class Use:
    """`status` is strict: any of its `causes` makes it unreliable. `exceptions` are the constructs
    that provoke those, if it serves elsewhere. `answer` is ompt_set_callback's, if not always.
    """

    status: Status
    causes: Sequence[Cause] = ()
    exceptions: Sequence[str] = ()
    answer: str = ""

    @property
    def verdict(self) -> str:
        return "except" if self.exceptions else self.status

    def __str__(self) -> str:
        if self.exceptions:
            return f"reliable, except under {listed(self.exceptions)}"
        return f"{self.status} ({self.answer})" if self.answer else self.status


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def interface(conformance: Conformance) -> dict[str, list[Use]]:
    """Each callback and entry point of the report, by full name, with a cell for each runtime."""
    columns = [_uses(conformance, runtime) for runtime in conformance.runtimes]
    names = (
        name for name in interface_names() if not conformance.focus or name in conformance.focus
    )
    return {name: [column[name] for column in columns] for name in names}


def _uses(conformance: Conformance, runtime: Runtime) -> dict[str, Use]:
    answers, used, causes = dict[str, str](), Counter[str](), defaultdict[str, list[Cause]](list)
    for result in conformance.results_of(runtime):
        answers |= (
            {CALLBACK_PREFIX + k: str(v) for k, v in result.header.callbacks.items()}
            if result.header
            else {}
        )
        used.update(result.used)
    for cause in (each for each in conformance.causes[runtime] if each.severity == "error"):
        for name in conformance.names_spoiled_by(cause):
            causes[name].append(cause)
    return {
        name: _use(answers.get(name, ALWAYS), used[name], causes[name])
        for name in interface_names()
    }


def _use(answer: str, scenarios_using: int, causes: Sequence[Cause]) -> Use:
    errors = [s for cause in causes for s in cause.sightings if s.symptom.severity == "error"]
    if answer not in (ALWAYS, PAIRED, SOMETIMES) or any(
        s.symptom.signature.requirement in _LOOKUPS for s in errors
    ):
        return Use("absent", causes, answer="" if answer == ALWAYS else answer)
    if answer != ALWAYS:
        return Use("unreliable", causes, answer=answer)
    if not causes:
        return Use("reliable" if scenarios_using else "not exercised")
    is_mostly_broken = (
        len({each.setting.scenario for each in errors}) > _MOST_BROKEN * scenarios_using
    )
    # What only a pedantic run objects to is no exception that a tool would notice.
    telling = [c for c in causes if not c.first.symptom.first.requirement.pedantic] or causes
    named = dict.fromkeys(construct for cause in telling for construct in cause.constructs)
    # "untied taskloops" adds nothing to "taskloop".
    constructs = [one for one in named if not any(other in one for other in named.keys() - {one})]
    is_unconfined = any(not each.deviation for each in causes) and is_mostly_broken
    return Use(
        "unreliable", causes, () if is_unconfined or "any call" in constructs else constructs
    )

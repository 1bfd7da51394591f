"""The verdict on one run of a scenario."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from ompt_lint.execute.launcher import Launcher
from ompt_lint.execute.toolchain import Compiler, Runtime
from ompt_lint.model.judge.failures import Failure
from ompt_lint.model.scenario import Scenario
from ompt_lint.model.steps import Step
from ompt_lint.trace.events import Event, Header, settable_callbacks
from ompt_lint.trace.violations import RUN_RULES
from ompt_lint.triage.choices import Choices
from ompt_lint.triage.consequences import Sighting, explained
from ompt_lint.triage.lock import Observation
from ompt_lint.triage.symptoms import Facts, Setting, Symptoms

Verdict = Literal["pass", "fail", "unsupported", "error"]
VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "unsupported", "error")
NO_TOOL = "the runtime does not start OMPT tools"


@dataclass(frozen=True, eq=False)
class Result:
    """Events are the joint work of compiler and runtime, so a result names both.

    `used` are the callbacks and entry points that the run used, and `shapes` its kinds of event.
    `dispatches` are those kinds with each `site` that they came from, and `callbacks_at` the
    steps at which each kind of callback came.
    """

    scenario: Scenario
    runtime: Runtime
    compiler: Compiler
    verdict: Verdict
    reason: str = ""
    failures: Sequence[Failure] = ()
    header: Header | None = None
    events: Sequence[Event] = ()
    warnings: Sequence[Failure] = ()
    offload: Path | None = None
    launcher: Launcher | None = None
    used: frozenset[str] = frozenset()
    choices: Choices = field(default_factory=dict)
    shapes: Sequence[Facts] = ()
    dispatches: Sequence[Facts] = ()
    callbacks_at: Mapping[str, set[int]] = field(default_factory=dict)

    @property
    def findings(self) -> list[Failure]:
        return [*self.failures, *self.warnings]

    @property
    def registered(self) -> list[str]:
        """The callbacks that the runtime took."""
        return [name for name in settable_callbacks() if self.header and self.header.ever(name)]

    @property
    def breaks_the_program(self) -> bool:
        return any(failure.first.rule in RUN_RULES for failure in self.failures)

    @cached_property
    def sightings(self) -> Sequence[Sighting]:
        violations = (each for failure in self.findings for each in failure.violations)
        return explained(Symptoms(violations), self._setting)

    def sightings_of(self, failure: Failure) -> list[Sighting]:
        own = set(map(id, failure.violations))
        return [each for each in self.sightings if id(each.symptom.first) in own]

    def failure_of(self, sighting: Sighting) -> Failure:
        """With the sighting's violation first."""
        first = sighting.symptom.first
        whole = next(f for f in self.findings if any(each is first for each in f.violations))
        return Failure(whole.step, (first, *(v for v in whole.violations if v is not first)))

    @cached_property
    def observation(self) -> Observation:
        answers = {k: str(v) for k, v in self.header.callbacks.items()} if self.header else {}
        seen = self.sightings, answers, self.choices, self.reason, self.callbacks_at
        return Observation(self._setting, self.scenario.digest, self.verdict, *seen)

    @cached_property
    def _setting(self) -> Setting:
        steps = {number: _chain(step) for number, step in self.scenario.steps.items()}
        names = self.scenario.name, self.runtime.name, self.compiler.name
        return Setting(self.shapes, frozenset([self.compiler.family]), steps, *names, self.reason)


def _chain(step: Step | None) -> list[Facts]:
    if not step:
        return []
    derived = {"kind": step.kind, "dependence_types": tuple(step.dependences.values())}
    return [{**step.written, **step.facts, **derived}, *_chain(step.parent)]

"""Takes a scenario from the runner to the model's judge, and gives the verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ompt_lint.errors import InputError
from ompt_lint.execute.compiling import Program, Refusal
from ompt_lint.execute.pace import NATURAL, Pace, racing_paces
from ompt_lint.execute.program import features
from ompt_lint.execute.results import NO_TOOL, Result
from ompt_lint.execute.runner import NO_DEVICE_STATUS, Recording, Runner
from ompt_lint.execute.toolchain import Compiler, Runtime, c_compiler_for
from ompt_lint.model.judge.choices import choices_made
from ompt_lint.model.judge.failures import judge_run
from ompt_lint.model.scenario import Scenario, build_scenario
from ompt_lint.trace.events import Event, kinds_of
from ompt_lint.trace.inquiry.names import names_used
from ompt_lint.trace.monitoring import shapes_of
from ompt_lint.trace.requirements import Strictness
from ompt_lint.triage.lock import steps_by_callback

_STATIC_HOST = "an offloading library needs a shared runtime"
_SLOW_LOOP = "time ran out in a huge loop, which the compiler may not have reduced to a formula"


@dataclass
class Examiner:
    runner: Runner
    strictness: Strictness
    _has_ompt: dict[Runtime, bool] = field(default_factory=dict)

    def with_timeout(self, factor: float) -> "Examiner":
        return replace(self, runner=replace(self.runner, timeout=self.runner.timeout * factor))

    def results(
        self, scenarios: Sequence[Scenario], compiler: Compiler, runtimes: Sequence[Runtime]
    ) -> Iterator[Result]:
        """Scenario by scenario, and for each the runtimes in order."""
        with TemporaryDirectory(dir=self.runner.folder) as folder:
            programs = self.runner.compile(scenarios, compiler, Path(folder))
            for scenario in scenarios:
                for runtime in runtimes:
                    yield self.result(scenario, programs[scenario], compiler, runtime)

    def result(
        self,
        scenario: Scenario,
        program: Program | Refusal,
        compiler: Compiler,
        runtime: Runtime,
        pace: Pace = NATURAL,
    ) -> Result:
        """A scenario with a trial runs on, with its timing changed, until a race shows."""
        if not isinstance(program, Program):
            return Result(scenario, runtime, compiler, *program)
        if runtime.is_static and "target" in features(scenario):
            return Result(scenario, runtime, compiler, "unsupported", _STATIC_HOST)
        offload, launcher = self.runner.offload, self.runner.launcher
        blank = Result(scenario, runtime, compiler, "error", offload=offload, launcher=launcher)
        first = self._one_run(blank, program, pace)
        if scenario.trial_runs == 1 or _ends_the_trial(first):
            return first
        more = (
            self._one_run(blank, program, each) for each in racing_paces(scenario.trial_runs - 1)
        )
        return next(filter(_ends_the_trial, more), first)

    def _one_run(self, blank: Result, program: Program, pace: Pace) -> Result:
        try:
            recording = self.runner.run(
                blank.scenario, program, blank.compiler, blank.runtime, pace
            )
            if refusal := self._refusal(blank, recording):
                return replace(
                    blank, verdict=refusal[0], reason=refusal[1], header=recording.header
                )
            with self.runner.timed("judge"):
                return self._judged(blank, recording)
        except InputError as error:
            return replace(blank, reason=f"cannot judge the trace: {error.cause}")

    def _refusal(self, blank: Result, recording: Recording) -> Refusal | None:
        """Why the run shows nothing of the runtime's events."""
        scenario, ending, header = blank.scenario, recording.ending, recording.header
        if recording.lacked:
            return "unsupported", f"the runtime lacks {recording.lacked}"
        if ending.status == NO_DEVICE_STATUS:
            return "unsupported", recording.said
        if not header and ending.status:
            return "error", f"the program ended with {ending}: {recording.said}".removesuffix(": ")
        if not header:
            return "unsupported", NO_TOOL
        if "lost" in recording.events[-1]:
            return "error", f"events were lost: {recording.events[-1]['lost']}"
        if (
            ending.timeout
            and not recording.is_endless
            and _is_in_huge_loop(scenario, recording.events)
        ):
            return "unsupported", _SLOW_LOOP
        started = bool(header.about.get("library"))
        has_ompt = self._starts_tools(blank) if scenario.activation else started or ending.status
        if not has_ompt:
            return "unsupported", NO_TOOL
        for lack in (each for each in recording.events if each["event"] == "lacking"):
            return "unsupported", f"the runtime lacks {lack['what']}"
        for name in scenario.needs if started else ():
            if not header.ever(name):
                return "unsupported", f"{name} is {header.callbacks.get(name, 'not registered')}"
        return None

    def _starts_tools(self, blank: Result) -> bool:
        """Where the recorder is not the tool, a runtime without OMPT would look merely wrong."""
        if blank.runtime not in self._has_ompt:
            empty = build_scenario({"version": 1, "steps": []}, "empty")
            [result] = self.results([empty], c_compiler_for(blank.compiler), [blank.runtime])
            self._has_ompt[blank.runtime] = result.reason != NO_TOOL
        return self._has_ompt[blank.runtime]

    def _judged(self, blank: Result, recording: Recording) -> Result:
        header, events = recording.header, recording.events
        assert header
        locate = partial(recording.program.steps_at, modules=header.modules)
        found = judge_run(blank.scenario, header, events, self.strictness, locate)
        failures = [each for each in found if each.is_error]
        return replace(
            blank,
            verdict="fail" if failures else "pass",
            reason=recording.said if recording.ending.status else "",
            failures=failures,
            warnings=[each for each in found if not each.is_error],
            header=header,
            events=events,
            used=names_used(events),
            choices=choices_made(blank.scenario, events, found),
            shapes=shapes_of(events),
            dispatches=_dispatches(events),
            callbacks_at=steps_by_callback(events),
        )


def _dispatches(events: Sequence[Event]) -> list[Event]:
    each = (kinds_of(event) | {"site": event["site"]} for event in events if event.get("site"))
    return list({tuple(fields.values()): fields for fields in each}.values())


def _ends_the_trial(result: Result) -> bool:
    """Another scenario's deviation that comes in every run says nothing of the race."""
    errors = (each for each in result.sightings if each.symptom.severity == "error")
    return not result.observation.is_judged or any(
        not e.deviation or e.deviation.race or e.deviation.scenario == result.scenario.name
        for e in errors
    )


def _is_in_huge_loop(scenario: Scenario, events: Sequence[Event]) -> bool:
    marks = [event for event in events if event["event"] == "mark"]
    left = {mark["token"] for mark in marks if mark["phase"] == "leave"}
    inside = (m["step"] for m in marks if m["phase"] == "enter" and m["token"] not in left)
    return any(scenario.steps[number]["huge"] for number in inside)

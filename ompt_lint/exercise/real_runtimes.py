"""Runs the suite's programs on real runtimes, with the tool attached."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from tempfile import mkdtemp

from ompt_lint.execute.compiling import Program
from ompt_lint.execute.environment import scenario_environment
from ompt_lint.execute.runner import Runner, open_runner
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import Compiler, Runtime
from ompt_lint.exercise.draw import scenario_of, suite
from ompt_lint.exercise.failing_play import FailingPlay, located_finding
from ompt_lint.exercise.failures import ToolFailure, failure_of
from ompt_lint.exercise.report_file import Report
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.staging import build_launcher
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.model.scenario import Scenario

_RUNS_OF_A_CASE = 5
_HANG_FACTOR = 2
_MOST_HANGS = 3


@dataclass
class RealRuns:
    """`failures` has the first scenario of each failure, by the runtime's name."""

    failures: dict[str, dict[ToolFailure, str]] = field(default_factory=dict)
    unchecked: list[Unchecked] = field(default_factory=list)


def run_on_runtimes(
    stage: Stage,
    compiler: Compiler,
    runtimes: Sequence[Runtime],
    cases: Sequence[FailingPlay],
    most_scenarios: int | None = None,
) -> RealRuns:
    """Each case's own scenario runs too, and the case is told which runtimes provoke it."""
    observable = [case for case in cases if case.failure.is_fatal]
    chosen = suite()[:: -(-len(suite()) // (most_scenarios or len(suite())))]
    empty = scenario_of([], "empty")
    scenarios = list(dict.fromkeys([empty, *chosen, *(each.play.scenario for each in observable)]))
    attach = build_launcher(Support(compiler, stage.folder), "attach.c", stage.launcher_flags)
    runs = RealRuns()
    with open_runner([compiler], runtimes) as runner:
        compiled = runner.compile(scenarios, compiler, Path(mkdtemp(dir=runner.folder)))
        programs = {each: found for each, found in compiled.items() if isinstance(found, Program)}
        for runtime in runtimes:
            attached = _Attached(stage, runner, attach, runtime, programs)
            if cause := attached.failure_without_tool(empty):
                runs.unchecked.append(Unchecked(runtime.name, cause))
                continue
            reports = dict(attached.run_all([each for each in chosen if each in programs]))
            if not any("attached" in report.said or report.fatal for report in reports.values()):
                runs.unchecked.append(Unchecked(runtime.name, "did not start the tool"))
                continue
            failures = runs.failures[runtime.name] = {}
            for scenario, report in reports.items():
                if failure := _failure(report):
                    failures.setdefault(failure, scenario.name)
            for case in observable:
                case.provoked[runtime.name] = failures.pop(
                    case.failure, None
                ) or attached.provoking(case)
    return runs


def runtime_findings(runs: RealRuns, tool: Path) -> Iterator[Finding]:
    """For failures that the stand-in runtime did not bring about."""
    for runtime, failures in runs.failures.items():
        for failure, scenario in failures.items():
            values = {"what": failure.what or "hangs", "runtime": runtime, "scenario": scenario}
            rule = "fails-on-runtime" if failure.source else "runtime-fails"
            yield located_finding(failure, tool, rule, values)


@dataclass(frozen=True)
class _Attached:
    stage: Stage
    runner: Runner
    attach: Path
    runtime: Runtime
    programs: dict[Scenario, Program]

    def failure_without_tool(self, empty: Scenario) -> str | None:
        if empty not in self.programs:
            return "no scenario compiles for it"
        report = self.run(empty, with_tool=False)
        if causes := report.said.get("unable") or report.said.get("unloadable"):
            return f"cannot be loaded: {causes[0]}"
        if failure := _failure(report):
            return f"{failure.what or 'hangs'} even in an empty program without a tool"
        return None

    def run(self, scenario: Scenario, with_tool: bool = True) -> Report:
        stage, program = self.stage, self.programs[scenario]
        ours = {
            name: value for name, value in stage.environment(False).items() if "SAN_OPT" in name
        }
        # Without Archer, ThreadSanitizer does not see the runtime's synchronization.
        ours["TSAN_OPTIONS"] += ":report_bugs=0"
        environment = {
            **self.runner.environments[self.runtime],
            **scenario_environment(scenario),
            **ours,
        }
        environment |= stage.surroundings(environment)
        if stage.preloads and with_tool:
            environment |= stage.preloading(environment)
        elif not with_tool:
            # The setup may call the tool.
            environment.pop("OMPT_LINT_SETUP", None)
        environment["OMP_TOOL_LIBRARIES"] = str(stage.tool) if with_tool else ""
        arguments = [self.attach, self.runtime.path, self.runner.recorder, program.library]
        limit = ceil(_HANG_FACTOR * stage.timeout)
        return stage.run([*arguments, program.function, str(limit)], environment, 2 * limit)

    def run_all(self, scenarios: Sequence[Scenario]) -> Iterator[tuple[Scenario, Report]]:
        """Stops once the tool has hung a few times, since each hang costs the whole time limit."""
        hangs = 0
        for scenario in scenarios:
            yield scenario, (report := self.run(scenario))
            failure = _failure(report)
            hangs += bool(failure and failure.rule == "hang" and failure.source)
            if hangs == _MOST_HANGS:
                return

    def provoking(self, case: FailingPlay) -> str | None:
        for _ in range(_RUNS_OF_A_CASE if case.play.scenario in self.programs else 0):
            failure = _failure(self.run(case.play.scenario))
            hangs_in_tool = failure and failure.rule == "hang" and failure.source
            if failure == case.failure or (hangs_in_tool and case.failure.rule == "hang"):
                return "its shrunk scenario"
        return None


def _failure(report: Report) -> ToolFailure | None:
    """None also if the runtime lacks something that the program calls."""
    lacks = "unloadable" in report.said or "unable" in report.said
    return failure_of(report.fatal) if report.fatal and not lacks else None

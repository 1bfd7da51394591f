"""Runs the suite's programs on real runtimes, with the tool attached."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from pathlib import Path
from tempfile import mkdtemp

from ompt_lint.execute.bench import Bench, open_bench
from ompt_lint.execute.compiling import Program
from ompt_lint.execute.environment import scenario_environment
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import Compiler, Runtime, prepended
from ompt_lint.exercise.defect import Defect, located_finding
from ompt_lint.exercise.draw import suite
from ompt_lint.exercise.report_file import Report
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.stand_in import LIBRARY_FLAGS, c_source
from ompt_lint.exercise.symptoms import Symptom, symptom_of
from ompt_lint.findings.finding import Finding, Unchecked
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.requirements import Strictness

_RUNS_OF_A_DEFECT = 5
_HANG_FACTOR = 2
_MOST_HANGS = 3


@dataclass
class RealRuns:
    """`failures` has the first scenario of each symptom, by the runtime's name."""

    failures: dict[str, dict[Symptom, str]] = field(default_factory=dict)
    unchecked: list[Unchecked] = field(default_factory=list)


def run_on_runtimes(
    stage: Stage,
    compiler: Compiler,
    runtimes: Sequence[Runtime],
    defects: Sequence[Defect],
    most_scenarios: int | None = None,
) -> RealRuns:
    """Each defect's own scenario runs too, and the defect is told which runtimes provoke it."""
    observable = [defect for defect in defects if defect.symptom.is_fatal]
    chosen = suite()[:: -(-len(suite()) // (most_scenarios or len(suite())))]
    scenarios = list(dict.fromkeys([*chosen, *(defect.play.scenario for defect in observable)]))
    attach = Support(compiler, stage.folder).build(
        "attach.so", c_source("attach.c"), *LIBRARY_FLAGS
    )
    runs = RealRuns()
    with open_bench([compiler], runtimes, Strictness()) as bench:
        compiled = bench.compile(scenarios, compiler, Path(mkdtemp(dir=bench.folder)))
        programs = {each: found for each, found in compiled.items() if isinstance(found, Program)}
        for runtime in runtimes:
            runner = _Runner(stage, bench, attach, runtime, programs)
            reports = dict(runner.run_all([each for each in chosen if each in programs]))
            if not any("attached" in report.said or report.failure for report in reports.values()):
                cause = "did not start the tool" if programs else "no scenario compiles for it"
                runs.unchecked.append(Unchecked(runtime.name, cause))
                continue
            failures = runs.failures[runtime.name] = {}
            for scenario, report in reports.items():
                if symptom := _symptom(report):
                    failures.setdefault(symptom, scenario.name)
            for defect in observable:
                defect.provoked[runtime.name] = failures.pop(
                    defect.symptom, None
                ) or runner.provoking(defect)
    return runs


def runtime_findings(runs: RealRuns, tool: Path) -> Iterator[Finding]:
    """For failures that the stand-in runtime did not bring about."""
    for runtime, failures in runs.failures.items():
        for symptom, scenario in failures.items():
            values = {"what": symptom.what or "hangs", "runtime": runtime, "scenario": scenario}
            rule = "fails-on-runtime" if symptom.source else "runtime-fails"
            yield located_finding(symptom, tool, rule, values)


@dataclass(frozen=True)
class _Runner:
    stage: Stage
    bench: Bench
    attach: Path
    runtime: Runtime
    programs: dict[Scenario, Program]

    def run(self, scenario: Scenario) -> Report:
        stage, program = self.stage, self.programs[scenario]
        ours = {
            name: value for name, value in stage.environment(False).items() if "SAN_OPT" in name
        }
        # Without Archer, ThreadSanitizer does not see the runtime's synchronization.
        ours["TSAN_OPTIONS"] += ":report_bugs=0"
        environment = {
            **self.bench.environments[self.runtime],
            **scenario_environment(scenario),
            **ours,
        }
        first = map(Path, filter(None, [stage.settings.get("LD_PRELOAD")]))
        environment["LD_PRELOAD"] = prepended(environment, "LD_PRELOAD", *first)
        environment["OMP_TOOL_LIBRARIES"] = str(stage.tool)
        arguments = [self.attach, self.runtime.path, self.bench.recorder, program.library]
        limit = ceil(_HANG_FACTOR * stage.timeout)
        return stage.run([*arguments, program.function, str(limit)], environment, 2 * limit)

    def run_all(self, scenarios: Sequence[Scenario]) -> Iterator[tuple[Scenario, Report]]:
        """Stops once the tool has hung a few times, since each hang costs the whole time limit."""
        hangs = 0
        for scenario in scenarios:
            yield scenario, (report := self.run(scenario))
            symptom = _symptom(report)
            hangs += bool(symptom and symptom.rule == "hang" and symptom.source)
            if hangs == _MOST_HANGS:
                return

    def provoking(self, defect: Defect) -> str | None:
        for _ in range(_RUNS_OF_A_DEFECT * (defect.play.scenario in self.programs)):
            symptom = _symptom(self.run(defect.play.scenario))
            hangs_in_tool = symptom and symptom.rule == "hang" and symptom.source
            if symptom == defect.symptom or (hangs_in_tool and defect.symptom.rule == "hang"):
                return "its shrunk scenario"
        return None


def _symptom(report: Report) -> Symptom | None:
    """None also if the runtime lacks something that the program calls."""
    lacks = "unloadable" in report.said or "unable" in report.said
    return symptom_of(report.failure) if report.failure and not lacks else None

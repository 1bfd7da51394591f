"""What a search through the plays found, as findings."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.failures import ToolFailure
from ompt_lint.exercise.profile import played_deviations
from ompt_lint.exercise.real_runtimes import RealRuns, runtime_findings
from ompt_lint.findings.finding import SEVERITIES, Finding, Outcome, Unchecked
from ompt_lint.findings.rules import Hit, builtin_rules
from ompt_lint.triage.deviations import Deviation, deviations
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.search import Tally
from ompt_lint.triage.signature import Signature

DOES_NOTHING = Signature(rule="exercise/does-nothing")


@dataclass
class ExerciseResult:
    """`cases` has one play for each finding, errors first.

    `versions` are those of OpenMP under which the tool started. `left_out` has the liberties that
    could not be taken, each with the reason.
    """

    tool: Path
    seed: int
    versions: Sequence[str]
    registered: Sequence[str]
    left_out: Mapping[str, str] = field(default_factory=dict)
    verifies: bool = False
    tally: Tally[FailingPlay] = field(default_factory=Tally)
    cases: Sequence[FailingPlay] = ()
    does_nothing: bool = False
    real: RealRuns = field(default_factory=RealRuns)
    elapsed: float = 0

    @property
    def deviations(self) -> list[Deviation]:
        """The known deviations of released runtimes that touch the tool's callbacks."""
        return [
            each for each in deviations().values() if set(each.callbacks) & set(self.registered)
        ]

    @property
    def played(self) -> list[str]:
        """The deviations that some play had."""
        return [name for name in played_deviations() if self.tally.counts[name]]

    @property
    def entries(self) -> list[Entry]:
        """What would accept its findings."""
        played = (failure for case in self.cases for failure in (case.failure, *case.others))
        real = (failure for failures in self.real.failures.values() for failure in failures)
        idle = [Entry(signatures=[DOES_NOTHING.fields()])] if self.does_nothing else []
        return [*(each.entry for each in (*played, *real)), *idle]

    def outcome(self) -> Outcome:
        """The first findings are those of `cases`, in their order."""
        findings = [case.finding(self.tool) for case in self.cases]
        findings += runtime_findings(self.real, self.tool)
        if self.does_nothing:
            hit = Hit(1, 1, {"plays": self.tally.counts["watched"]})
            findings.append(builtin_rules()[DOES_NOTHING.rule].finding(str(self.tool), hit))
        unchecked = [Unchecked(str(self.tool), cause) for cause in self._gaps(findings)]
        return Outcome(findings, unchecked + self.real.unchecked, [str(self.tool)])

    def _gaps(self, findings: Sequence[Finding]) -> Iterator[str]:
        counts = self.tally.counts
        yield from (f"some plays were not judged: {fault}" for fault in self.tally.faults)
        if self.tally.was_interrupted:
            yield "interrupted"
        if findings:
            return
        if counts["cut short"] > counts["judged"]:
            yield "most plays were cut short by a slow callback; try a longer --timeout"
        elif not counts["judged"]:
            yield "no play was judged"
        elif self.verifies and not counts["verified"]:
            yield "no play could be verified"


def distinct_cases(found: Iterable[FailingPlay], tool: Path) -> list[FailingPlay]:
    """The best play of each failure. A race fails in many places, so flaky crashes are one."""
    best: dict[ToolFailure, FailingPlay] = {}
    for case in sorted(found, key=_merit):
        best.setdefault(case.failure, case)
    flaky = [case for case in best.values() if case.rate and case.failure.is_fatal]
    cases = [case for case in best.values() if not (case.rate and case.failure.is_fatal)]
    if flaky:
        cases.append(replace(flaky[0], others=[case.failure for case in flaky[1:]]))

    def place(case: FailingPlay) -> tuple[object, ...]:
        finding = case.finding(tool)
        return SEVERITIES.index(finding.severity), finding.sort_key()

    return sorted(cases, key=place)


def _merit(case: FailingPlay) -> tuple[object, ...]:
    """The lowest is best."""
    missed = 1 - case.rate.shown / case.rate.runs if case.rate else 0
    return bool(case.play.caveats), missed, not case.is_explained, len(case.events)

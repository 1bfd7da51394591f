"""`exercise`: from a tool's library to its findings."""

import os
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.recorder_source import event_number
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler, find_runtimes
from ompt_lint.exercise.defect import Defect
from ompt_lint.exercise.draw import Deck, scenario_of
from ompt_lint.exercise.known import KnownFinding, as_known
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import liberties
from ompt_lint.exercise.real_runtimes import RealRuns, run_on_runtimes, runtime_findings
from ompt_lint.exercise.replay import write_replay
from ompt_lint.exercise.search import Tally, Worker, search
from ompt_lint.exercise.stage import Stage, set_stage
from ompt_lint.exercise.trial import Trial, try_play
from ompt_lint.findings.finding import Outcome, Unchecked
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.deviations import Deviation, deviations
from ompt_lint.trace.events import settable_callbacks

DEFAULT_TIMEOUT = 2.0


@dataclass
class Campaign:
    """`versions` are those of OpenMP under which the tool started."""

    tool: Path
    seed: int
    versions: Sequence[str]
    registered: Sequence[str]
    tally: Tally = field(default_factory=Tally)
    real: RealRuns = field(default_factory=RealRuns)
    elapsed: float = 0

    @property
    def defects(self) -> list[Defect]:
        return sorted(self.tally.defects.values(), key=lambda d: d.finding(self.tool).sort_key())

    @property
    def deviations(self) -> list[Deviation]:
        """The known deviations of released runtimes that touch the tool's callbacks."""
        return [
            each for each in deviations().values() if set(each.callbacks) & set(self.registered)
        ]

    @property
    def all_known(self) -> set[KnownFinding]:
        """What `--write-known` lists."""
        real = (symptom for failures in self.real.failures.values() for symptom in failures)
        return self.tally.known | set(map(as_known, [*self.tally.defects, *real]))

    def outcome(self) -> Outcome:
        """The first findings are those of `defects`, in their order."""
        findings = [defect.finding(self.tool) for defect in self.defects]
        findings += runtime_findings(self.real, self.tool)
        counts, causes = self.tally.counts, []
        if self.tally.was_interrupted:
            causes.append("interrupted")
        if counts["cut short"] > counts["judged"] and not findings:
            causes.append("most plays were cut short by a slow callback; try a longer --timeout")
        elif not counts["judged"] and not findings:
            causes.append("no play was judged")
        unchecked = [Unchecked(str(self.tool), cause) for cause in causes]
        return Outcome(findings, unchecked + self.real.unchecked, [str(self.tool)])


def exercise_tool(
    tool: Path,
    *,
    seconds: float = 60,
    scenarios: int | None = None,
    seed: int | None = None,
    version: str | None = None,
    without: Sequence[str] = (),
    runtimes: Sequence[str | Path] = (),
    known: Collection[KnownFinding] = (),
    folder: Path | None = None,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    compiler: str | None = None,
    sanitizers: Sequence[str] = (),
    on_progress: Callable[[Tally], None] = lambda tally: None,
) -> Campaign:
    """Searches for `seconds`, or through that many `scenarios`. `without` names liberties.

    `folder` gets a replay of each defect; it is made only if there is one.
    """
    start = time.monotonic()
    _check_request(without, folder)
    tools = find_compiler(compiler)
    chosen = find_runtimes(runtimes, tools) if runtimes else []
    seed = SystemRandom().randrange(1 << 31) if seed is None else seed
    with TemporaryDirectory(prefix="ompt-lint-") as scratch:
        stage = set_stage(tool, Support(tools, Path(scratch)), sanitizers, timeout)
        campaign = Campaign(tool, seed, *_meet(stage, [version] if version else VERSIONS))
        allowed = frozenset(liberties()) - set(without)
        deck = Deck(seed, campaign.versions, allowed, frozenset(campaign.registered))
        jobs = jobs or len(os.sched_getaffinity(0))
        campaign.tally = search(
            Worker(stage, deck, start + seconds), jobs, scenarios, known, on_progress
        )
        if chosen and not campaign.tally.was_interrupted:
            campaign.real = run_on_runtimes(stage, tools, chosen, campaign.defects, scenarios)
            _set_known_aside(campaign, known)
        for number, defect in enumerate(campaign.defects, 1):
            if folder:
                write_replay(defect, number, stage, tools.command, folder)
    campaign.elapsed = time.monotonic() - start
    return campaign


def _check_request(without: Sequence[str], folder: Path | None) -> None:
    for name in without:
        if name not in liberties():
            raise InputError(f"no liberty '{name}'{did_you_mean(name, liberties())}")
    if folder and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("is not an empty folder; name another with -o", folder)


def _meet(stage: Stage, versions: Sequence[str]) -> tuple[list[str], list[str]]:
    """The versions under which the tool starts, and the callbacks that it then registers."""
    empty = scenario_of([], "empty")
    trials = {
        version: try_play(stage, Play(empty, version), in_detail=True) for version in versions
    }
    started = {version: trial for version, trial in trials.items() if trial.status != "declined"}
    if not started:
        raise InputError(f"declines to start: {_refusal(trials[versions[-1]])}", stage.tool)
    numbers = {
        int(n) for trial in started.values() for n in trial.report.said.get("registered", ())
    }
    registered = [name for name in settable_callbacks() if event_number(name) in numbers]
    if not registered and not any(trial.symptoms for trial in started.values()):
        raise InputError("registers no callback, so there is nothing to exercise", stage.tool)
    return list(started), registered


def _refusal(trial: Trial) -> str:
    how = trial.report.said.get("declined", ["it ends the process"])[0]
    last_words = trial.report.output.strip().splitlines()[-1:]
    return "".join([how, *(f" after printing '{line[:200]}'" for line in last_words)])


def _set_known_aside(campaign: Campaign, known: Collection[KnownFinding]) -> None:
    for failures in campaign.real.failures.values():
        for symptom in [each for each in failures if as_known(each) in known]:
            campaign.tally.known.add(as_known(symptom))
            del failures[symptom]

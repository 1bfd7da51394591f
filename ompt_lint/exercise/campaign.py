"""`exercise`: from a tool's library to its findings."""

import time
from collections.abc import Callable, Sequence
from math import ceil, inf
from pathlib import Path
from random import SystemRandom
from tempfile import TemporaryDirectory

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler, find_runtimes
from ompt_lint.exercise.draw import Deck
from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.jobs import BATCH_SCENARIOS, Player
from ompt_lint.exercise.meeting import meet
from ompt_lint.exercise.needs import Needs, NeedsFinder
from ompt_lint.exercise.profile import EARLY_START, liberties, played_deviations
from ompt_lint.exercise.real_runtimes import run_on_runtimes
from ompt_lint.exercise.replay import write_replay
from ompt_lint.exercise.result import DOES_NOTHING, ExerciseResult, distinct_cases
from ompt_lint.exercise.stage import Stage
from ompt_lint.exercise.staging import set_stage
from ompt_lint.output.files import check_empty_folder
from ompt_lint.pool import usable_cores
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.triage.expectations import Expectations
from ompt_lint.triage.patterns import is_like
from ompt_lint.triage.search import Limits, Search, Tally
from ompt_lint.triage.signature import Signature

DEFAULT_TIMEOUT = 2.0
_MOST_CASES = 100


def exercise_tool(
    tool: Path,
    *,
    seconds: float = 60,
    scenarios: int | None = None,
    seed: int | None = None,
    version: str | None = None,
    without: Sequence[str] = (),
    verify: str | None = None,
    preload: bool = False,
    setup: Path | None = None,
    runtimes: Sequence[str | Path] = (),
    known: Expectations | None = None,
    folder: Path | None = None,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    compiler: str | None = None,
    sanitizers: Sequence[str] = (),
    on_progress: Callable[[Tally[FailingPlay]], None] = lambda tally: None,
) -> ExerciseResult:
    """Searches for `seconds`, or through that many `scenarios`.

    `without` names liberties and deviations. `folder` gets a replay of each finding; it is made
    only if there is one.
    """
    start, allowed = time.monotonic(), _allowed(without)
    if verify is not None and not verify.strip():
        raise InputError("--verify needs a command")
    if folder:
        check_empty_folder(folder)
    known = known or Expectations()
    tools = find_compiler(compiler)
    chosen = find_runtimes(runtimes, tools) if runtimes else []
    seed = SystemRandom().randrange(1 << 31) if seed is None else seed
    with TemporaryDirectory(prefix="ompt-lint-") as scratch:
        support = Support(tools, Path(scratch))
        stage = set_stage(
            tool, support, sanitizers, timeout, preloads=preload, setup=setup, verify=verify
        )
        met = meet(stage, [version] if version else VERSIONS)
        result = ExerciseResult(tool, seed, met.versions, met.registered, verifies=bool(verify))
        if EARLY_START in allowed and not met.is_preloadable:
            result.left_out = {EARLY_START: "the tool does not start as usual when it is preloaded"}
        deck = Deck(
            seed, met.versions, allowed.difference(result.left_out), frozenset(met.registered)
        )
        next(deck.plays(0))  # Loads the suite once, before the workers are forked.
        batches = ceil(scenarios / BATCH_SCENARIOS) if scenarios else inf
        Search(
            Player(stage, deck, start + seconds, known, scenarios),
            Limits(start + seconds, jobs or usable_cores(), inf, batches, _MOST_CASES),
            result.tally,
            lambda: on_progress(result.tally),
        ).run()
        result.cases = distinct_cases(result.tally.cases.values(), tool)
        if result.tally.counts["watched"] and not stage.has_seen_activity:
            result.does_nothing = not _is_known(DOES_NOTHING, result, known)
        if chosen and not result.tally.was_interrupted:
            result.real = run_on_runtimes(stage, tools, chosen, result.cases, scenarios)
            _set_known_aside(result, known)
        if folder:
            _write_replays(result, stage, tools.command, folder)
    result.elapsed = time.monotonic() - start
    return result


def _allowed(without: Sequence[str]) -> frozenset[str]:
    names = [*liberties(), *played_deviations()]
    for pattern in without:
        if not any(is_like(name, pattern) for name in names):
            raise InputError(f"no liberty or deviation '{pattern}'{did_you_mean(pattern, names)}")
    return frozenset(name for name in names if not is_like(name, without))


def _is_known(signature: Signature, result: ExerciseResult, known: Expectations) -> bool:
    """Counts it if it is."""
    if (index := known.index_of(signature)) is not None:
        result.tally.known[index] += 1
    return index is not None


def _set_known_aside(result: ExerciseResult, known: Expectations) -> None:
    for failures in result.real.failures.values():
        for failure in list(failures):
            if _is_known(failure.signature, result, known):
                del failures[failure]


def _write_replays(result: ExerciseResult, stage: Stage, compiler: str, folder: Path) -> None:
    finder = NeedsFinder(stage)
    for number, case in enumerate(result.cases, 1):
        needs = Needs(finder.likely)
        try:
            with result.tally.sparing_the_rest():
                needs = needs if result.tally.was_interrupted else finder.needs_of(case)
        except KeyboardInterrupt:
            result.tally.was_interrupted = True
        write_replay(case, number, stage, compiler, needs, folder)

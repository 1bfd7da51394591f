"""`fuzz`: hands batches and shrinking to worker processes, and keeps what they find."""

import gc
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import SystemRandom

from ompt_lint.errors import InputError
from ompt_lint.execute.bench import open_bench
from ompt_lint.execute.toolchain import c_compiler_for, find_compilers, find_offload, find_runtimes
from ompt_lint.fuzz.defect import Defect
from ompt_lint.fuzz.jobs import Worker, Yield
from ompt_lint.fuzz.pool import run_jobs
from ompt_lint.fuzz.summary import SUMMARY_FILE, Campaign, read_groups
from ompt_lint.interrupts import postponed
from ompt_lint.model.scenario import build_scenario
from ompt_lint.trace.requirements import Strictness

BATCH_SIZE = 40
DEFAULT_TIMEOUT = 3.0
# How long past its time a campaign waits for the jobs that are running.
_GRACE_SECONDS = 5
_SHRINK_SHARE = 0.7
# Parts of the campaign's time. Hangs are slow to shrink, so they wait until others had a turn.
_HANGS_FROM = 0.4
_ONLY_SHRINKING_FROM = 0.8


def run_campaign(
    folder: Path,
    runtimes: Sequence[str | Path] = (),
    *,
    seed: int | None = None,
    seconds: float = 60,
    jobs: int | None = None,
    batches: int | None = None,
    compilers: Sequence[str] = (),
    version: str | None = None,
    pedantic: bool = False,
    known: Sequence[Path] = (),
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: Callable[[Campaign], None] | None = None,
    language: str = "c",
    offload: str | Path | None = None,
) -> Campaign:
    """Stops after `seconds`, after `batches` batches, or at Ctrl-C. `folder` is always current.

    The groups of the `known` campaigns are counted, but neither shrunk nor reported.
    """
    tools = find_compilers(compilers, language)
    chosen = find_runtimes(runtimes, c_compiler_for(tools[0]))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("is not an empty folder; name another with -o", folder)
    seed = SystemRandom().randrange(1 << 31) if seed is None else seed
    campaign = Campaign(seed, folder, [r.name for r in chosen], [c.name for c in tools])
    campaign.known = {group for path in known for group in read_groups(path)}
    start = time.monotonic()
    with open_bench(
        tools, chosen, Strictness(version, pedantic), timeout, find_offload(offload)
    ) as bench:
        empty = build_scenario({"version": 1, "steps": []}, "empty")
        for result in bench.results([empty], tools[0], chosen):
            if result.verdict in ("unsupported", "error"):
                raise InputError(f"cannot be fuzzed: {result.reason}", result.runtime.name)
        folder.mkdir(parents=True, exist_ok=True)

        def report() -> None:
            campaign.elapsed = time.monotonic() - start
            (folder / SUMMARY_FILE).write_text(campaign.to_json(), encoding="utf-8")
            if on_progress:
                on_progress(campaign)

        worker = Worker(bench, tools, chosen, seed, start + seconds)
        try:
            processes = jobs or len(os.sched_getaffinity(0))
            schedule = _Schedule(campaign, worker, batches, seconds)
            run_jobs(schedule, processes, _prepare_worker, report, worker.deadline + _GRACE_SECONDS)
        except KeyboardInterrupt:
            campaign.interrupted = True
        report()
    return campaign


@dataclass
class _Schedule:
    campaign: Campaign
    worker: Worker
    batches: int | None
    seconds: float
    _unshrunk: list[Defect] = field(default_factory=list)
    _started: int = 0

    def next_job(self) -> Callable[[], Yield] | None:
        campaign, left = self.campaign, self.worker.deadline - time.monotonic()
        is_searched = self._started == self.batches
        if left <= 0:
            return None
        if self._unshrunk and (
            is_searched or _is_due(self._unshrunk[-1], campaign, 1 - left / self.seconds)
        ):
            return partial(self.worker.reduce, self._unshrunk.pop())
        if is_searched:
            return None
        known = frozenset({*campaign.defects, *campaign.aliases, *campaign.known})
        self._started += 1
        return partial(self.worker.try_batch, self._started - 1, BATCH_SIZE, known)

    def take(self, outcome: Yield) -> None:
        # No defect's folder may be left half written.
        with postponed(signal.SIGINT, signal.SIGTERM):
            self._unshrunk += self.campaign.add(outcome)
        self._unshrunk.sort(key=_effort, reverse=True)


def _is_due(defect: Defect, campaign: Campaign, progress: float) -> bool:
    """Whether shrinking it comes before more searching, `progress` of the way through."""
    if defect.group.kind == "hang" and progress < _HANGS_FROM:
        return False
    spent = campaign.seconds.get("shrink", 0) / (sum(campaign.seconds.values()) or 1)
    return spent < _SHRINK_SHARE or progress > _ONLY_SHRINKING_FROM


def _effort(defect: Defect) -> tuple[bool, int]:
    """Small scenarios shrink quickly; each try at a hang takes the whole time limit."""
    return defect.group.kind == "hang", len(str(defect.document))


def tune_collector() -> None:
    """The loaded specification is permanent, and a trace's events live until it is judged."""
    gc.freeze()
    gc.set_threshold(50_000)


def _prepare_worker() -> None:
    """Only the campaign reacts to Ctrl-C. A worker that it stops unwinds, and kills its program."""
    os.setpgrp()
    tune_collector()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

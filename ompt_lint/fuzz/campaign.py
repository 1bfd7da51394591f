"""`fuzz`: hands batches and shrinking to worker processes, and keeps what they find."""

import gc
import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from queue import Empty, SimpleQueue
from random import SystemRandom

from ompt_lint.errors import InputError
from ompt_lint.execute.bench import open_bench
from ompt_lint.execute.toolchain import find_compilers, find_runtimes
from ompt_lint.fuzz.defect import FILES, Defect
from ompt_lint.fuzz.groups import Group
from ompt_lint.fuzz.jobs import Worker, Yield
from ompt_lint.model.scenario import build_scenario
from ompt_lint.trace.requirements import Strictness

FORMAT_VERSION = 1
BATCH_SIZE = 40
DEFAULT_TIMEOUT = 3.0
SUMMARY_FILE = "summary.json"
# How long past its time a campaign goes on shrinking what it has found, as a share of that time.
_GRACE = 0.25
_SHRINK_SHARE = 0.7


@dataclass
class Campaign:
    """`aliases` maps a group to another whose smallest scenario is the same one."""

    seed: int
    folder: Path
    runtimes: Sequence[str]
    compilers: Sequence[str]
    defects: dict[Group, Defect] = field(default_factory=dict)
    aliases: dict[Group, Group] = field(default_factory=dict)
    sightings: Counter[Group] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: dict[str, str] = field(default_factory=dict)
    scenarios: int = 0
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    elapsed: float = 0
    interrupted: bool = False

    def exit_status(self) -> int:
        judged = self.verdicts["pass"] + self.verdicts["fail"]
        return 1 if self.defects else 2 if self.errors or not judged else 0

    def also(self, group: Group) -> list[Group]:
        return sorted(alias for alias, main in self.aliases.items() if main == group)

    def add(self, found: Yield) -> list[Defect]:
        """Takes in a job's yield, writes it down, and returns the defects that need shrinking."""
        self.verdicts += found.verdicts
        self.sightings += found.sightings
        self.scenarios += found.scenarios
        for activity, seconds in found.seconds.items():
            self.seconds[activity] += seconds
        for cause, scenario in found.errors.items():
            if cause not in self.errors:
                self.errors[cause] = f"not-judged-{len(self.errors) + 1}.yml.txt"
                (self.folder / self.errors[cause]).write_text(scenario, encoding="utf-8")
        new = [
            d for d in found.defects if d.group not in self.defects and d.group not in self.aliases
        ]
        for group in found.dismissed:
            self._remove(group)
        for defect in found.defects:
            if defect.runs or defect in new:
                self._keep(defect)
        return new

    def _keep(self, defect: Defect) -> None:
        self.defects[defect.group] = defect
        defect.write(self.folder)
        twin = next((other for other in self.defects.values() if _is_twin(defect, other)), None)
        if twin:
            self.aliases[defect.group] = twin.group
            self._remove(defect.group)

    def _remove(self, group: Group) -> None:
        del self.defects[group]
        for name in FILES:
            (self.folder / group.slug / name).unlink()
        (self.folder / group.slug).rmdir()

    def to_json(self) -> str:
        defects = [
            {
                **asdict(group),
                "folder": group.slug,
                "message": defect.message,
                "reference": defect.reference,
                "sightings": self.sightings[group],
                "shrunk": bool(defect.runs),
                "breaks": defect.breaks,
                "holds": defect.holds,
                "runs": {name: {"failed": f, "judged": n} for name, (f, n) in defect.runs.items()},
                "also": [asdict(alias) for alias in self.also(group)],
            }
            for group, defect in sorted(self.defects.items())
        ]
        names = ("seed", "runtimes", "compilers", "scenarios", "verdicts", "elapsed", "seconds")
        document = {"version": FORMAT_VERSION, **{name: getattr(self, name) for name in names}}
        document |= {"interrupted": self.interrupted, "defects": defects, "not_judged": self.errors}
        return json.dumps(document, indent=2) + "\n"


def _is_twin(defect: Defect, other: Defect) -> bool:
    return (
        other is not defect
        and bool(defect.runs and other.runs)
        and (defect.document, defect.compiler, defect.breaks)
        == (other.document, other.compiler, other.breaks)
    )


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
    timeout: float = DEFAULT_TIMEOUT,
    on_progress: Callable[[Campaign], None] | None = None,
) -> Campaign:
    """Stops after `seconds`, after `batches` batches, or at Ctrl-C. `folder` is always current."""
    tools = find_compilers(compilers)
    chosen = find_runtimes(runtimes, tools[0])
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("is not an empty folder; name another with -o", folder)
    seed = SystemRandom().randrange(1 << 31) if seed is None else seed
    campaign = Campaign(seed, folder, [r.name for r in chosen], [c.name for c in tools])
    start = time.monotonic()
    with open_bench(tools, chosen, Strictness(version, pedantic), timeout) as bench:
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
            _schedule(
                campaign,
                worker,
                jobs or len(os.sched_getaffinity(0)),
                batches,
                seconds * _GRACE,
                report,
            )
        except KeyboardInterrupt:
            campaign.interrupted = True
        report()
    return campaign


def _schedule(
    campaign: Campaign,
    worker: Worker,
    jobs: int,
    batches: int | None,
    grace: float,
    report: Callable[[], None],
) -> None:
    done: SimpleQueue[Yield | BaseException] = SimpleQueue()
    unshrunk: list[Defect] = []
    started = running = 0
    with multiprocessing.get_context("fork").Pool(jobs, _prepare_worker) as pool:
        while True:
            while running < jobs:
                now = time.monotonic()
                job: Callable[..., Yield]
                searching = now < worker.deadline and started != batches
                # While there is time to search, shrinking gets no more than its share.
                spent = campaign.seconds.get("shrink", 0) / (sum(campaign.seconds.values()) or 1)
                if (
                    unshrunk
                    and now < worker.deadline + grace
                    and (spent < _SHRINK_SHARE or not searching)
                ):
                    job, arguments = worker.reduce, [unshrunk.pop(), grace]
                elif searching:
                    known = frozenset({*campaign.defects, *campaign.aliases})
                    job, arguments = worker.try_batch, [started, BATCH_SIZE, known]
                    started += 1
                else:
                    break
                pool.apply_async(job, arguments, callback=done.put, error_callback=done.put)
                running += 1
            if not running:
                return
            try:
                found = done.get(timeout=1)
            except Empty:
                report()
                continue
            if isinstance(found, BaseException):
                raise found
            running -= 1
            with _uninterrupted():
                unshrunk += campaign.add(found)
            unshrunk.sort(key=_effort, reverse=True)
            report()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Puts Ctrl-C off, so that no defect's folder is left half written."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pending: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    previous = {n: signal.signal(n, lambda number, _: pending.append(number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
    for each in pending:
        signal.raise_signal(each)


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

"""`fuzz`: hands batches and shrinking to worker processes, and keeps what they find."""

import time
from collections.abc import Callable, Sequence
from math import inf
from pathlib import Path
from random import SystemRandom

from ompt_lint.errors import InputError
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import c_compiler_for, find_compilers, find_offload, find_runtimes
from ompt_lint.fuzz.jobs import Fuzzer
from ompt_lint.fuzz.summary import SUMMARY_FILE, Campaign
from ompt_lint.model.scenario import build_scenario
from ompt_lint.output.files import check_empty_folder
from ompt_lint.pool import usable_cores
from ompt_lint.trace.requirements import Strictness
from ompt_lint.triage.expectations import read_expectations
from ompt_lint.triage.search import Limits, Search

DEFAULT_TIMEOUT = 3.0
# How long past its time a campaign waits for the jobs that are running.
_GRACE_SECONDS = 5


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

    `known` are files of known causes, or earlier campaigns. Their causes are counted, but neither
    shrunk nor reported.
    """
    tools = find_compilers(compilers, language)
    chosen = find_runtimes(runtimes, c_compiler_for(tools[0]))
    check_empty_folder(folder)
    seed = SystemRandom().randrange(1 << 31) if seed is None else seed
    campaign = Campaign(seed, folder, [r.name for r in chosen], [c.name for c in tools])
    files = (path / SUMMARY_FILE if path.is_dir() else path for path in map(Path, known))
    campaign.known = [entry for path in files for entry in read_expectations(path).entries]
    start = time.monotonic()
    with open_runner(tools, chosen, timeout, find_offload(offload)) as runner:
        examiner = Examiner(runner, Strictness(version, pedantic))
        empty = build_scenario({"version": 1, "steps": []}, "empty")
        for result in examiner.results([empty], tools[0], chosen):
            if result.verdict in ("unsupported", "error"):
                raise InputError(f"cannot be fuzzed: {result.reason}", result.runtime.name)

        def report() -> None:
            campaign.elapsed = time.monotonic() - start
            campaign.write()
            if on_progress:
                on_progress(campaign)

        deadline = start + seconds
        Search(
            Fuzzer(examiner, tools, chosen, seed, deadline, campaign.known),
            Limits(deadline, jobs or usable_cores(), _GRACE_SECONDS, batches or inf),
            campaign.tally,
            report,
        ).run()
        report()
    return campaign

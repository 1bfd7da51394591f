"""`conform --reproducers`: a folder for each cause of an error."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.reproducer.folder import folder_files, slug, tried_reproducer
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.fuzz.smallest import smallest
from ompt_lint.output.files import write_into
from ompt_lint.pool import usable_cores
from ompt_lint.report.conform.tables import labels
from ompt_lint.triage.causes import Cause

_TIMEOUT = 3


def write_reproducers(
    conformance: Conformance, folder: Path, on_written: Callable[[int, int], None] = lambda *_: None
) -> int:
    """Returns how many. With several runtimes, each name ends in the runtime's."""
    names, taken = labels(conformance.runtimes), defaultdict[str, int](int)
    wanted = [
        (r, c) for r, causes in conformance.causes.items() for c in causes if c.severity == "error"
    ]
    offload = next((result.offload for result in conformance.results if result.offload), None)
    write_into(folder, {})
    with open_runner(
        [conformance.compiler], conformance.runtimes, _TIMEOUT, offload, conformance.launcher
    ) as runner:
        examiner = Examiner(runner, conformance.strictness)
        shrunk = [smallest(examiner, conformance.result_with(c.first), c) for _, c in wanted]

    def name_for(runtime: Runtime, cause: Cause) -> str:
        name = slug(cause.id, names[runtime] if len(names) > 1 else "")
        taken[name] += 1
        return name if taken[name] == 1 else f"{name}-{taken[name]}"

    pool = ThreadPoolExecutor(usable_cores())
    try:
        tried = pool.map(lambda pair: tried_reproducer(*pair), shrunk)
        for done, ((runtime, cause), reproducer) in enumerate(zip(wanted, tried, strict=True), 1):
            name, outcome = (
                name_for(runtime, cause),
                f"{runtime.name}: fails in {', '.join(cause.scenarios[:8])}",
            )
            write_into(folder / name, folder_files(reproducer, name, cause.title, [outcome]))
            on_written(done, len(wanted))
    finally:
        pool.shutdown(cancel_futures=True)
    return len(wanted)

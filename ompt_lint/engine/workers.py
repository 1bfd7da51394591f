"""Runs tasks: from the cache where it can, otherwise in worker processes."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from ompt_lint.cache import SealedFolder, user_cache
from ompt_lint.checks.registry import Subject
from ompt_lint.engine.batches import MAX_BATCH_BYTES, Chunk, divided
from ompt_lint.engine.cache import DiskCache
from ompt_lint.engine.judge import Verdict, judge
from ompt_lint.engine.plan import Task
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Unchecked
from ompt_lint.pool import Lost, map_runs, usable_cores
from ompt_lint.source.bounds import Bounds
from ompt_lint.source.workspace import Overlay, Workspace

_FILES_WORTH_WORKERS = 32


def run_tasks(
    tasks: Sequence[Task],
    use_cache: bool,
    jobs: int | None,
    bounds: Bounds,
    overlay: Overlay | None = None,
) -> Iterator[tuple[Task, Verdict]]:
    """Yields each verdict as it is ready, in no particular order."""
    with ExitStack() as stack:
        store = DiskCache(user_cache()) if use_cache else None
        if not store and len(tasks) >= _FILES_WORTH_WORKERS:  # Workers still share what they find.
            from tempfile import TemporaryDirectory

            scratch = stack.enter_context(TemporaryDirectory(prefix="ompt-lint-"))
            store = DiskCache(SealedFolder(Path(scratch)))
        pending, workspace = [], Workspace(store, overlay, bounds)
        for task in tasks:
            if stored := workspace.stored(task.cache_key):
                yield task, _verdict(task, stored[0])
            else:
                pending.append(task)
        jobs = (jobs or usable_cores()) if len(pending) >= _FILES_WORTH_WORKERS else 1
        batches, jobs = divided(pending, jobs)
        run = _Runner(partial(Workspace, store, overlay, bounds))
        if jobs > 1:
            results = map_runs(run, batches, jobs)
        else:
            results = ((chunk, run(chunk)) for batch in batches for chunk in batch)
        for chunk, verdicts in results:
            if isinstance(verdicts, Lost):
                lost = InputError(f"{verdicts.cause}; --jobs 1 shows on which file")
                verdicts = [_verdict(task, lost) for task in chunk.tasks]
            yield from zip(chunk.tasks, verdicts, strict=True)


class _Runner:
    """Batches share their parsed headers while they fit. Then the memory is given back."""

    def __init__(self, new_workspace: Callable[[], Workspace]) -> None:
        self._new_workspace = new_workspace
        self._workspace, self._load = new_workspace(), 0

    def __call__(self, chunk: Chunk) -> list[Verdict]:
        if chunk.batch_weight and self._load + chunk.batch_weight > MAX_BATCH_BYTES:
            self._workspace, self._load = self._new_workspace(), 0
        self._load += chunk.batch_weight
        was_collecting = gc.isenabled()
        gc.disable()  # It would walk all that was parsed, which forms no cycles.
        try:
            return [_run(task, self._workspace) for task in chunk.tasks]
        finally:
            if was_collecting:
                gc.enable()


def _run(task: Task, workspace: Workspace) -> Verdict:
    def compute() -> Verdict:
        policy = task.policy
        file = workspace.read(task.path)
        subject = Subject(file, workspace, task.flags, policy.version, policy.extensions)
        return judge(subject, task.selection)

    return _verdict(task, workspace.tracked(compute, task.cache_key, keep=True)[0])


def _verdict(task: Task, result: Verdict | InputError) -> Verdict:
    if isinstance(result, InputError):
        return Verdict(unchecked=[Unchecked(str(task.path), result.cause, result.line)])
    return result

"""Runs tasks: from the cache where it can, otherwise in worker processes."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import groupby
from pathlib import Path

from ompt_lint.cache import SealedFolder, user_cache
from ompt_lint.checks.registry import Subject
from ompt_lint.engine.cache import DiskCache
from ompt_lint.engine.judge import Verdict, judge
from ompt_lint.engine.plan import Task
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Unchecked
from ompt_lint.pool import Lost, map_jobs, usable_cores
from ompt_lint.source.bounds import Bounds
from ompt_lint.source.workspace import Overlay, Workspace

# Files share their parsed headers until a process has judged this much, and gives the memory back.
_MAX_BATCH_BYTES = 6 << 20
_BYTES_FOR_OPENING = 2000
_BATCHES_PER_WORKER = 2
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
        if (
            not store and len(tasks) >= _FILES_WORTH_WORKERS
        ):  # Batches still share what they find out.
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
        batches, run = _batches(pending, jobs), _Runner(partial(Workspace, store, overlay, bounds))
        if jobs > 1 and len(batches) > 1:
            yield from _in_workers(batches, run, min(jobs, len(batches)))
        else:
            yield from (pair for batch in batches for pair in zip(batch, run(batch), strict=True))


def _batches(tasks: Sequence[Task], jobs: int) -> list[list[Task]]:
    """Whole folders, small ones joined and vast ones cut.

    The largest come first, so that no worker is left with one at the end.
    """
    weights = {task: _weight(task.path) for task in tasks}
    share = sum(weights.values()) / (jobs * _BATCHES_PER_WORKER)
    limit = min(share, _MAX_BATCH_BYTES) if jobs > 1 else _MAX_BATCH_BYTES
    batches: list[list[Task]] = []
    load = 0
    for _, group in groupby(tasks, lambda task: task.path.parent):
        folder = list(group)
        starts_batch = not batches or load + sum(map(weights.__getitem__, folder)) > limit
        for task in folder:
            if starts_batch or load > _MAX_BATCH_BYTES:
                batches.append([])
                starts_batch, load = False, 0
            batches[-1].append(task)
            load += weights[task]
    return sorted(batches, key=lambda batch: sum(map(weights.__getitem__, batch)), reverse=True)


def _weight(path: Path) -> int:
    with suppress(OSError):
        return _BYTES_FOR_OPENING + path.stat().st_size
    return _BYTES_FOR_OPENING


def _in_workers(
    batches: list[list[Task]], run: Callable[[list[Task]], list[Verdict]], jobs: int
) -> Iterator[tuple[Task, Verdict]]:
    for batch, verdicts in map_jobs(run, batches, jobs):
        if isinstance(verdicts, Lost):
            lost = InputError(f"{verdicts.cause}; --jobs 1 shows on which file")
            yield from ((task, _verdict(task, lost)) for task in batch)
        else:
            yield from zip(batch, verdicts, strict=True)


class _Runner:
    """Judges batches, in one workspace for as long as they fit."""

    def __init__(self, new_workspace: Callable[[], Workspace]) -> None:
        self._new_workspace = new_workspace
        self._workspace, self._load = new_workspace(), 0

    def __call__(self, tasks: list[Task]) -> list[Verdict]:
        load = sum(_weight(task.path) for task in tasks)
        if self._load + load > _MAX_BATCH_BYTES:
            self._workspace, self._load = self._new_workspace(), 0
        self._load += load
        was_collecting = gc.isenabled()
        gc.disable()  # It would walk all that was parsed, which forms no cycles.
        try:
            return [_run(task, self._workspace) for task in tasks]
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

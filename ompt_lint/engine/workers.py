"""Runs tasks: from the cache where it can, otherwise in worker processes."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path

from ompt_lint.cache_folder import cache_folder
from ompt_lint.checks.registry import Subject
from ompt_lint.engine.cache import DiskCache
from ompt_lint.engine.judge import Verdict, judge
from ompt_lint.engine.plan import Task
from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Unchecked
from ompt_lint.interrupts import postponed
from ompt_lint.source.workspace import Overlay, Store, Workspace

# The files of a batch share their parsed headers; memory is given back after each batch.
_BATCH_FILES = 64
_FILES_WORTH_WORKERS = 32


def run_tasks(
    tasks: Sequence[Task], use_cache: bool, jobs: int | None, overlay: Overlay | None = None
) -> Iterator[tuple[Task, Verdict]]:
    """Yields each verdict as it is ready, in no particular order."""
    with ExitStack() as stack:
        store = DiskCache(cache_folder()) if use_cache else None
        if not store and len(tasks) > _BATCH_FILES:  # Batches still share what they find out.
            from tempfile import TemporaryDirectory

            store = DiskCache(Path(stack.enter_context(TemporaryDirectory(prefix="ompt-lint-"))))
        pending, workspace = [], Workspace(store, overlay)
        for task in tasks:
            if stored := workspace.stored(task.cache_key):
                yield task, _verdict(task, stored[0])
            else:
                pending.append(task)
        batches, run = list(_batches(pending)), partial(_run_batch, store, overlay)
        jobs = min(jobs or os.cpu_count() or 1, len(batches))
        if jobs > 1 and len(pending) >= _FILES_WORTH_WORKERS:
            yield from _in_workers(batches, run, jobs)
        else:
            yield from (pair for batch in batches for pair in zip(batch, run(batch), strict=True))


def _batches(tasks: Sequence[Task]) -> Iterator[list[Task]]:
    """Whole folders, small ones joined and large ones cut."""
    batch: list[Task] = []
    for _, group in groupby(tasks, lambda task: task.path.parent):
        folder = list(group)
        if batch and len(batch) + len(folder) > _BATCH_FILES:
            yield batch
            batch = []
        batch += folder
        while len(batch) > _BATCH_FILES:
            yield batch[:_BATCH_FILES]
            batch = batch[_BATCH_FILES:]
    if batch:
        yield batch


def _in_workers(
    batches: list[list[Task]], run: Callable[[list[Task]], list[Verdict]], jobs: int
) -> Iterator[tuple[Task, Verdict]]:
    from concurrent.futures import ProcessPoolExecutor, as_completed
    from concurrent.futures.process import BrokenProcessPool
    from multiprocessing import active_children

    others = set(active_children())
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        # Workers start here, and ignore Ctrl-C only once their initializer has run.
        with postponed(signal.SIGINT):
            futures = {pool.submit(run, batch): batch for batch in batches}
        for future in as_completed(futures):
            batch = futures[future]
            try:
                yield from zip(batch, future.result(), strict=True)
            except BrokenProcessPool:
                lost = InputError("a worker process died; --jobs 1 shows on which file")
                yield from ((task, _verdict(task, lost)) for task in batch)
    finally:
        for worker in set(active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _run_batch(store: Store | None, overlay: Overlay | None, tasks: list[Task]) -> list[Verdict]:
    workspace = Workspace(store, overlay)
    return [_run(task, workspace) for task in tasks]


def _run(task: Task, workspace: Workspace) -> Verdict:
    def compute() -> Verdict:
        policy = task.policy
        file = workspace.read(task.path)
        subject = Subject(file, workspace, task.flags, policy.version, policy.extensions)
        rules = [rule for rule in policy.rules if rule.id not in task.skipped]
        return judge(subject, rules, policy.known_ids)

    return _verdict(task, workspace.tracked(compute, task.cache_key, keep=True)[0])


def _verdict(task: Task, result: Verdict | InputError) -> Verdict:
    if isinstance(result, InputError):
        return Verdict(unchecked=[Unchecked(str(task.path), result.cause, result.line)])
    return result

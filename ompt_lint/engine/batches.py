"""Divides files among workers. Those of one folder share headers, and so stay together."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ompt_lint.engine.plan import Task

MAX_BATCH_BYTES = 6 << 20
_CHUNK_BYTES = 16 << 10
_BYTES_FOR_OPENING = 2000
_BATCHES_PER_WORKER = 2
_BYTES_WORTH_A_WORKER = 512 << 10


class Chunk(NamedTuple):
    """Files that a worker judges in one go. Only the first of a batch has the `batch_weight`."""

    tasks: list[Task]
    batch_weight: int = 0


def divided(tasks: Sequence[Task], jobs: int) -> tuple[list[list[Chunk]], int]:
    """The batches, and how many of the `jobs` they are worth."""
    weights = {task: _weight(task.path) for task in tasks}
    batches = [_in_chunks(batch, weights) for batch in _batches(weights, jobs)]
    return batches, min(jobs, max(len(batches), sum(weights.values()) // _BYTES_WORTH_A_WORKER))


def _batches(weights: Mapping[Task, int], jobs: int) -> list[list[Task]]:
    """Whole folders, small ones joined and vast ones cut.

    The largest come first, so that no worker is left with one at the end.
    """
    share = sum(weights.values()) / (jobs * _BATCHES_PER_WORKER)
    limit = min(share, MAX_BATCH_BYTES) if jobs > 1 else MAX_BATCH_BYTES
    batches: list[list[Task]] = []
    load = 0
    for _, group in groupby(weights, lambda task: task.path.parent):
        folder = list(group)
        starts_batch = not batches or load + sum(map(weights.__getitem__, folder)) > limit
        for task in folder:
            if starts_batch or load > MAX_BATCH_BYTES:
                batches.append([])
                starts_batch, load = False, 0
            batches[-1].append(task)
            load += weights[task]
    return sorted(batches, key=lambda batch: sum(map(weights.__getitem__, batch)), reverse=True)


def _in_chunks(batch: list[Task], weights: Mapping[Task, int]) -> list[Chunk]:
    chunks, load = [Chunk([], sum(map(weights.__getitem__, batch)))], 0
    for task in batch:
        if load > _CHUNK_BYTES:
            chunks.append(Chunk([]))
            load = 0
        chunks[-1].tasks.append(task)
        load += weights[task]
    return chunks


def _weight(path: Path) -> int:
    with suppress(OSError):
        return _BYTES_FOR_OPENING + path.stat().st_size
    return _BYTES_FOR_OPENING

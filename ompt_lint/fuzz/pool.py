"""Keeps worker processes busy with searching and shrinking, for `fuzz` and `exercise`."""

import multiprocessing
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from math import inf
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from ompt_lint.interrupts import postponed

_PROGRESS_SECONDS = 0.5
Outcome = TypeVar("Outcome")


class Schedule(Protocol[Outcome]):
    def next_job(self) -> Callable[[], Outcome] | None:
        """None if there is nothing to do until another job has ended."""

    def take(self, outcome: Outcome) -> None: ...


def run_jobs(
    schedule: Schedule[Outcome],
    processes: int,
    prepare_worker: Callable[[], None],
    on_progress: Callable[[], None],
    deadline: float = inf,
) -> None:
    """Returns when no job is left. Those that still run at the deadline are stopped."""
    done: SimpleQueue[Outcome | BaseException] = SimpleQueue()
    running = 0
    with ExitStack() as stack:
        with postponed(signal.SIGINT):
            fork = multiprocessing.get_context("fork")
            pool = stack.enter_context(fork.Pool(processes, prepare_worker))
        while time.monotonic() < deadline:
            while running < processes and (job := schedule.next_job()):
                pool.apply_async(job, callback=done.put, error_callback=done.put)
                running += 1
            if not running:
                return
            try:
                outcome = done.get(timeout=_PROGRESS_SECONDS)
            except Empty:
                on_progress()
                continue
            if isinstance(outcome, BaseException):
                raise outcome
            running -= 1
            schedule.take(outcome)
            on_progress()

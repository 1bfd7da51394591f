"""The worker processes of every command. One that dies costs its own job, and is replaced."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from operator import call
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from ompt_lint.interrupts import ENDING_SIGNALS, postponed, signal_name

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Item = TypeVar("Item")
Result = TypeVar("Result")
Perform = Callable[[Any], Any]
_UNWINDING_SECONDS = 2


class Lost(NamedTuple):
    """In place of the result of a job whose process died."""

    cause: str


def usable_cores() -> int:
    """A batch system gives a job only some of a node's cores."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_jobs(
    function: Callable[[Item], Result], items: Iterable[Item], size: int
) -> Iterator[tuple[Item, Result | Lost]]:
    """Each item with its result, as it is ready."""
    return map_runs(function, [[item] for item in items], size)


def map_runs(
    function: Callable[[Item], Result], runs: Sequence[Sequence[Item]], size: int
) -> Iterator[tuple[Item, Result | Lost]]:
    """As `map_jobs`, for runs of items that gain from staying with one worker.

    A worker goes through a whole run. When none is left, it takes items from the end of another's.
    Workers inherit the function and the items, so only results must pickle, and the function
    keeps its state from one item to the next.
    """
    items = [item for run in runs for item in run]
    starts = accumulate(map(len, runs), initial=0)
    left = [deque(range(start, end)) for start, end in pairwise(starts) if start < end]
    unstarted = iter(left)

    def start_next(own: deque[int]) -> None:
        if own := own or next(unstarted, own):
            index = own.popleft()
        elif longest := max(left, key=len):
            index = longest.pop()
        else:
            return
        pool.start(index, (own, index))

    with Pool(size, lambda index: function(items[index])) as pool:
        for _ in items[:size]:
            start_next(deque())
        while pool.is_busy:
            for (own, index), result in pool.finished():
                start_next(own)  # The worker that has finished is the only idle one.
                yield items[index], result


class Pool:
    """Leaving its `with` block stops every worker, and lets each clean up first.

    A worker hands each job to `perform`, which by default calls it.
    """

    def __init__(self, size: int, perform: Perform = call) -> None:
        self._size = size
        self._perform = perform
        self._processes: dict[Connection, BaseProcess] = {}
        self._labels: dict[Connection, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with postponed(*ENDING_SIGNALS):
            for process in self._processes.values():
                process.terminate()
            for connection in list(self._processes):
                self._remove(connection)

    @property
    def has_room(self) -> bool:
        return len(self._labels) < self._size

    @property
    def is_busy(self) -> bool:
        return bool(self._labels)

    def start(self, job: object, label: Any = None) -> None:
        """`job` and its result must pickle. `label` comes back with the result."""
        for connection, process in list(self._processes.items()):
            if connection not in self._labels and not process.is_alive():
                self._remove(connection)
        idle = self._processes.keys() - self._labels.keys()
        connection = idle.pop() if idle else self._add()
        self._labels[connection] = label
        with suppress(BrokenPipeError, ConnectionResetError):  # `finished` tells of it.
            connection.send(job)

    def finished(self, seconds: float | None = None) -> Iterator[tuple[Any, Any]]:
        """Waits for a job to end, and yields the label and result of each that has."""
        from multiprocessing.connection import wait

        ready = wait(list(self._labels), seconds)
        for connection in [each for each in self._labels if each in ready]:
            label = self._labels.pop(connection)
            try:
                result, error = connection.recv()
            except (EOFError, OSError):
                result, error = Lost(f"a worker process {self._remove(connection)}"), None
            if error:
                raise error
            yield label, result

    def _add(self) -> Connection:
        from multiprocessing import get_context

        context: Any = get_context("fork")
        ours, theirs = context.Pipe()
        # A worker holds no end of ours, so it sees when we are gone.
        arguments = theirs, [ours, *self._processes], self._perform
        process = context.Process(target=_serve, args=arguments, daemon=True)
        with postponed(*ENDING_SIGNALS):
            process.start()
            self._processes[ours] = process
        theirs.close()
        connection: Connection = ours
        return connection

    def _remove(self, connection: Connection) -> str:
        """Says how the worker ended."""
        process = self._processes.pop(connection)
        connection.close()
        process.join(_UNWINDING_SECONDS)
        process.kill()
        process.join()
        status = process.exitcode or 0
        return f"died of {signal_name(-status)}" if status < 0 else "was stopped"


def _serve(connection: Connection, others: Iterable[Connection], perform: Perform) -> None:
    for other in others:
        other.close()
    # The command reacts to the terminal. A worker that it stops unwinds, and ends what it started.
    for number in ENDING_SIGNALS:
        signal.signal(number, lambda *_: None)
    signal.signal(signal.SIGTERM, _unwind)
    gc.freeze()
    with suppress(EOFError, BrokenPipeError, ConnectionResetError):
        while True:
            connection.send(_outcome(perform, connection.recv()))


def _outcome(perform: Perform, job: object) -> tuple[Any, Exception | None]:
    try:
        return perform(job), None
    except Exception as error:
        from traceback import format_exc

        error.add_note(format_exc())
        return None, error


def _unwind(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit(1)

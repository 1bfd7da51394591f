"""Stops a user's rule or profile whose pattern backtracks."""

import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ompt_lint.checks.registry import Subject
from ompt_lint.errors import InputError
from ompt_lint.source.workspace import Workspace

# Processor time, so that a busy machine does not change the result.
SECONDS = 2
SECONDS_PER_MB = 10
T = TypeVar("T")


class OverTimeError(InputError):
    pass


class _ExpiredError(Exception):
    """Not an InputError, which the workspace would remember as a result."""


def within_limit(subject: Subject, name: str, work: Callable[[], T]) -> T:
    """Reading a large tree is not held against it: it goes on while it leaves new results."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    workspace = subject.workspace
    stopped = workspace.memo(_stopped)
    seconds = SECONDS + SECONDS_PER_MB * len(subject.file.text) / 1e6
    while name not in stopped:
        known = workspace.result_count
        previous = signal.signal(signal.SIGVTALRM, _expire)
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            return work()
        except _ExpiredError:
            if workspace.result_count == known:
                stopped[name] = subject.file.path
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)
    culprit = workspace.read(stopped[name]).path.name
    limit = f"{SECONDS} s and {SECONDS_PER_MB} s for each MB"
    raise OverTimeError(
        f"{name} went over its limit of {limit} on {culprit}; a pattern may backtrack"
    )


def _stopped(workspace: Workspace) -> dict[str, Path]:
    """What went over on one file of a batch is not tried on the rest."""
    return {}


def _expire(*_: object) -> None:
    raise _ExpiredError

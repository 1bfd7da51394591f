"""Runs a program of ours under a time limit, and leaves none of its processes behind."""

import os
import select
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from ompt_lint.interrupts import signal_name
from ompt_lint.trace.compact import close_trace

_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Ending:
    """`status` is negative for a signal. `timeout` is the limit that the program ran into."""

    status: int
    timeout: float | None = None

    @property
    def signal_name(self) -> str | None:
        return None if self.status >= 0 or self.timeout else signal_name(-self.status)

    def after(self, seconds: float) -> "Ending":
        """For a wait that was the last part of `seconds`."""
        return Ending(self.status, None if self.timeout is None else seconds)

    def __str__(self) -> str:
        return "its time limit" if self.timeout else self.signal_name or f"status {self.status}"


@contextmanager
def launched(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Its group of processes is killed when the block ends. `options` go to Popen."""
    # Out of the terminal's reach, so that Ctrl-C is never taken for a crash.
    process = subprocess.Popen(
        list(map(str, command)), stdin=subprocess.DEVNULL, process_group=0, **options
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def wait_for(process: subprocess.Popen[bytes], seconds: float) -> Ending:
    """Kills the process if it outlasts `seconds`."""
    if ends_within(process, seconds):
        return Ending(process.wait())
    process.kill()
    return Ending(process.wait(), seconds)


def ends_within(process: subprocess.Popen[bytes], seconds: float) -> bool:
    # Popen.wait polls with growing sleeps, which costs more than a scenario takes to run.
    with suppress(OSError, AttributeError):
        descriptor = os.pidfd_open(process.pid)
        try:
            return bool(select.select([descriptor], [], [], seconds)[0])
        finally:
            os.close(descriptor)
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None


def stalls(process: subprocess.Popen[bytes], seconds: float, limit: float) -> bool:
    """Waits for its end, for `limit`, or until it has computed or slept for `seconds`.

    Time spent waiting for a core does not count, so a busy machine makes no program stall.
    """
    watched, deadline, asleep = psutil.Process(process.pid), time.monotonic() + limit, 0.0
    while not ends_within(process, _POLL_SECONDS) and time.monotonic() < deadline:
        with suppress(psutil.NoSuchProcess):
            states = {psutil.Process(thread.id).status() for thread in watched.threads()}
            asleep = asleep + _POLL_SECONDS if states == {psutil.STATUS_SLEEPING} else 0
            if max(asleep, sum(watched.cpu_times()[:2])) >= seconds:
                return True
    return False


def append_ending(trace: Path, ending: Ending) -> None:
    """Completes the compact trace of a process that has ended."""
    if ending.timeout:
        close_trace(trace, "timeout", max(1, round(ending.timeout)))
    else:
        close_trace(trace, "signal" if ending.status < 0 else "status", abs(ending.status))

"""Runs a program under a time limit, and writes how it ended into its trace."""

import os
import select
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.trace.compact import close_trace
from ompt_lint.trace.readers.compact import signal_name


@dataclass(frozen=True)
class Ending:
    """`status` is negative for a signal. `timeout` is the limit that the program ran into."""

    status: int
    timeout: float | None = None

    @property
    def signal_name(self) -> str | None:
        return None if self.status >= 0 or self.timeout else signal_name(-self.status)

    def __str__(self) -> str:
        return "its time limit" if self.timeout else self.signal_name or f"status {self.status}"


def wait_for(process: subprocess.Popen[bytes], seconds: float | None) -> Ending:
    """Kills the process if it outlasts `seconds`, or if the wait is interrupted."""
    try:
        if seconds is not None and not ends_within(process, seconds):
            process.kill()
            return Ending(process.wait(), seconds)
        return Ending(process.wait())
    except BaseException:
        process.kill()
        process.wait()
        raise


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


def append_ending(trace: Path, ending: Ending) -> None:
    """Completes the compact trace of a process that has ended."""
    if ending.timeout:
        close_trace(trace, "timeout", max(1, round(ending.timeout)))
    else:
        close_trace(trace, "signal" if ending.status < 0 else "status", abs(ending.status))

"""Runs a program under a time limit, and writes how it ended into its trace."""

import json
import os
import select
import signal
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Ending:
    """`status` is negative for a signal. `timeout` is the limit that the program ran into."""

    status: int
    timeout: float | None = None

    @property
    def signal_name(self) -> str | None:
        if self.status >= 0 or self.timeout:
            return None
        known = -self.status in signal.valid_signals() and -self.status < signal.SIGRTMIN
        return signal.Signals(-self.status).name if known else f"signal {-self.status}"


def wait_for(process: subprocess.Popen[bytes], seconds: float | None) -> Ending:
    """Kills the process if it outlasts `seconds`, or if the wait is interrupted."""
    try:
        if seconds is not None and not _ends_within(process, seconds):
            process.kill()
            return Ending(process.wait(), seconds)
        return Ending(process.wait())
    except BaseException:
        process.kill()
        process.wait()
        raise


def _ends_within(process: subprocess.Popen[bytes], seconds: float) -> bool:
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
    record: dict[str, object] = {"event": "exit", "thread": 0}
    if ending.timeout:
        record["timeout"] = max(1, round(ending.timeout))
    elif ending.signal_name:
        record["signal"] = ending.signal_name
    else:
        record["status"] = ending.status
    with trace.open("rb+") as stream:
        size = stream.seek(0, os.SEEK_END)
        # A kill can cut the last write short. The piece is no event, so it goes.
        start = stream.seek(max(0, size - (1 << 20)))
        stream.truncate(stream.seek(start + stream.read().rfind(b"\n") + 1))
        stream.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")

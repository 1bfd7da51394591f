"""What a program would have inherited if Python did not stand between it and its caller."""

import os
import signal
from contextlib import suppress
from pathlib import Path

_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")
_SHELLS = ("sh", "bash", "dash", "zsh", "ksh", "ksh93", "mksh", "tcsh", "csh", "busybox")


def given_environment() -> dict[str, str]:
    """Under the C locale, Python sets LC_CTYPE as it starts (PEP 538)."""
    environment = dict(os.environ)
    if environment.get("LC_CTYPE") in _COERCED_LOCALES:
        with suppress(OSError):
            entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
            del environment["LC_CTYPE"]
            for entry in (each for each in entries if each.startswith("LC_CTYPE=")):
                environment["LC_CTYPE"] = entry.removeprefix("LC_CTYPE=")
    return environment


def ignored_signals() -> list[signal.Signals]:
    """Python ignores two signals as it starts, and keeps no note of whether they were before.

    A shell hands on just what it ignores itself, so it can be asked. Other programs cannot.
    """
    with suppress(OSError):
        parent = Path(f"/proc/{os.getppid()}")
        if (parent / "exe").readlink().name in _SHELLS:
            mask = int((parent / "status").read_bytes().partition(b"SigIgn:")[2].split()[0], 16)
            return [each for each in (signal.SIGPIPE, signal.SIGXFSZ) if mask >> (each - 1) & 1]
    return []

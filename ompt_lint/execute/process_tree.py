"""Runs a command, and ends it together with every process that it started.

The command stays in our process group, so it keeps the terminal and a batch system still reaches
it. Its processes are found by descent, because launchers give each rank a group of its own.
"""

import os
import signal
import subprocess
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from ompt_lint.errors import InputError
from ompt_lint.execute.inheritance import ignored_signals
from ompt_lint.execute.process import Ending, ends_within

GRACE_SECONDS = 3.0
_POLL_SECONDS = 0.05
_STRAGGLER_SECONDS = 1.0
_PR_SET_CHILD_SUBREAPER = 36
_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class ProcessTree:
    """With `adopt`, orphans become our children, so this process must have no others."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], adopt: bool) -> None:
        if adopt:
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        try:
            # The program keeps descriptors that we were given, such as a launcher's.
            self._leader = subprocess.Popen(
                command,
                env=environment,
                close_fds=False,
                preexec_fn=partial(_ignore, ignored_signals()),
            )
        except OSError as error:
            raise InputError(f"cannot be run: {error.strerror}", command[0]) from error
        self.pid = self._leader.pid
        self._adopts = adopt
        self._seen: dict[int, float] = {}

    def wait(
        self, seconds: float | None, signals: Sequence[int], is_busy: Callable[[], bool]
    ) -> Ending:
        """Waits for the command, and then for as long as `is_busy`. `signals` fills meanwhile."""
        deadline = time.monotonic() + (seconds or float("inf"))
        idle_since = None
        try:
            while not signals:
                if time.monotonic() >= deadline:
                    self._kill()
                    return Ending(-signal.SIGKILL, seconds)
                if self._leader.poll() is None:
                    ends_within(self._leader, _POLL_SECONDS)
                    self._reap_orphans()
                    continue
                idle_since = None if is_busy() else idle_since or time.monotonic()
                if idle_since and (
                    not self.running() or time.monotonic() - idle_since > _STRAGGLER_SECONDS
                ):
                    return Ending(self._leader.returncode)
                time.sleep(_POLL_SECONDS)
            self._interrupt(signals)
            return Ending(self._leader.returncode or -signals[0])
        except BaseException:
            self._kill()
            raise

    def running(self) -> set[int]:
        """The command's processes that have not ended."""
        if self._leader.poll() is not None and self._adopts and not self._reap_orphans():
            return set()
        children, starts = defaultdict(list), {}
        for pid, parent, start in _processes():
            children[parent].append(pid)
            starts[pid] = start
        # The start time tells a process from a later one with its id.
        pending = [pid for pid, start in self._seen.items() if starts.get(pid) == start]
        pending += [pid for pid in children[os.getpid()] if self._adopts or pid == self.pid]
        found = set()
        while pending:
            found.add(pid := pending.pop())
            pending += children.pop(pid, ())
        self._seen = {pid: starts[pid] for pid in found}
        return found

    def _reap_orphans(self) -> bool:
        """Whether any child is left."""
        flags = os.WEXITED | os.WNOHANG | os.WNOWAIT
        try:
            while self._adopts and (ended := os.waitid(os.P_ALL, 0, flags)):
                if ended.si_pid == self.pid:
                    self._leader.wait()
                else:
                    os.waitpid(ended.si_pid, 0)
        except ChildProcessError:
            return False
        return True

    def _interrupt(self, signals: Sequence[int]) -> None:
        # A terminal has already told the whole group, and a second Ctrl-C would hurry a launcher.
        if signals[0] != signal.SIGINT or not _has_terminal():
            self._send(signals[0])
        deadline = time.monotonic() + GRACE_SECONDS
        while self.running() and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        self._kill()

    def _kill(self) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        while self._send(signal.SIGKILL) and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS / 10)
        self._leader.wait()

    def _send(self, number: int) -> bool:
        running = self.running()
        for pid in running:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, number)
        return bool(running)


def _ignore(numbers: Sequence[signal.Signals]) -> None:
    for number in numbers:
        signal.signal(number, signal.SIG_IGN)


def _processes() -> Iterator[tuple[int, int, float]]:
    """The id, parent and start time of each process that has not ended."""
    import psutil

    for pid in psutil.pids():
        with suppress(psutil.Error), (process := psutil.Process(pid)).oneshot():
            # A main thread that has ended looks like a zombie while the others run on.
            if process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                yield pid, process.ppid(), process.create_time()


def _has_terminal() -> bool:
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:  # noqa: PTH123
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False


@contextmanager
def noted_signals() -> Iterator[list[int]]:
    """Signals that would end us are listed instead. One that `nohup` ignores stays ignored."""
    received: list[int] = []
    in_main_thread = threading.current_thread() is threading.main_thread()
    previous = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in _ENDING_SIGNALS
        if in_main_thread and signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield received
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)

"""A progress line on standard error, only on a terminal and only once the work is long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5
_LOG_SECONDS = 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    start = time.monotonic()
    update: Callable[[int, int], None] | None = None

    def show(done: int, total: int) -> None:
        nonlocal update
        if not update and sys.stderr.isatty() and time.monotonic() - start > _QUIET_SECONDS:
            update = _start(stack, label)
        if update:
            update(done, total)

    with ExitStack() as stack:
        yield show


@contextmanager
def megabytes_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """It is told bytes."""
    with progress_bar(f"{label}, in MB") as show:
        yield lambda done, total: show(done // 10**6, total // 10**6)


def _start(stack: ExitStack, label: str) -> Callable[[int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = (label, BarColumn(), MofNCompleteColumn())
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task(label)
    return lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """For work of unknown length. Without a terminal, it prints a line now and then."""
    from rich.console import Console

    console, logged = Console(stderr=True), time.monotonic()
    with console.status("Starting") as status:

        def show(text: str) -> None:
            nonlocal logged
            status.update(text)
            if not console.is_terminal and time.monotonic() - logged >= _LOG_SECONDS:
                logged = time.monotonic()
                print(text, file=sys.stderr)

        yield show

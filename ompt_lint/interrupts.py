"""Puts signals off over steps that must not be cut in two."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def postponed(*numbers: signal.Signals) -> Iterator[None]:
    """The signals are raised after the block. A process forked inside it disregards them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pending: list[int] = []
    previous = {n: signal.signal(n, lambda number, _: pending.append(number)) for n in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
    for each in pending:
        signal.raise_signal(each)

"""Standard output and error that outlast their reader."""

import io
import sys
from typing import Any, TextIO


class _Forgiving(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def outlast_readers() -> None:
    """A reader such as `head` may leave early. That must not change what a command does."""
    sys.stdout, sys.stderr = _reopened(sys.stdout), _reopened(sys.stderr)


def _reopened(stream: TextIO) -> TextIO:
    if stream not in (sys.__stdout__, sys.__stderr__) or stream is None:
        return stream
    raw = _Forgiving(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(
        io.BufferedWriter(raw), stream.encoding, "backslashreplace", line_buffering=True
    )

"""Opens a trace in any known format."""

import io
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, TextIO

from ompt_lint.errors import InputError
from ompt_lint.trace.compact import MAGIC
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.readers import callback_h, compact, jsonl, ompt_printf

MAX_LINE_CHARACTERS = 1 << 20
_READERS = (jsonl, callback_h, ompt_printf)


@contextmanager
def open_trace(path: Path) -> Iterator[tuple[Header, Iterator[Event]]]:
    """The header and a stream of events. The first line that a reader knows picks the format."""
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(_open(path))
            if stream.peek(1).startswith(MAGIC[:1]):
                yield compact.read(_seekable(stream, stack))
            else:
                text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
                yield _read(_numbered(stack.enter_context(text)))
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
    except InputError as error:
        raise InputError(error.cause, error.path or path, error.line) from error


def _open(path: Path) -> io.BufferedReader:
    if str(path) != "-":
        return path.open("rb")
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return open(sys.stdin.fileno(), "rb", closefd=False)


def _seekable(stream: BinaryIO, stack: ExitStack) -> BinaryIO:
    if stream.seekable():
        return stream
    copy = stack.enter_context(TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    return copy


def _read(lines: Iterator[tuple[int, str]]) -> tuple[Header, Iterator[Event]]:
    for number, line in lines:
        if "\0" in line and number == 1:
            raise InputError("not UTF-8 text; decompress it, or save it as UTF-8", line=1)
        for reader in _READERS:
            if reader.recognizes(line):
                trace: tuple[Header, Iterator[Event]] = reader.read(chain([(number, line)], lines))
                return trace
    raise InputError(
        "no OMPT events found; expected the output of 'ompt-lint record', "
        "of LLVM's callback.h or of ompt-printf"
    )


def _numbered(stream: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_CHARACTERS), ""), 1):
        if len(line) == MAX_LINE_CHARACTERS:
            raise InputError(f"a line reaches the limit of {len(line)} characters", line=number)
        yield number, line

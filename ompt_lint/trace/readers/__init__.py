"""Opens a trace in any known format."""

import io
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import BinaryIO, TextIO

from ompt_lint.errors import InputError
from ompt_lint.trace.compact import MAGIC
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.readers import callback_h, compact, jsonl, ompt_printf
from ompt_lint.trace.readers.labels import Lines, label_depth, split_by_label

MAX_LINE_CHARACTERS = 1 << 20
_READERS = (jsonl, callback_h, ompt_printf)
_NO_EVENTS = (
    "no OMPT events found; expected the output of 'ompt-lint record', "
    "of LLVM's callback.h or of ompt-printf"
)


Trace = tuple[Header, Iterator[Event]]


@contextmanager
def open_trace(path: Path) -> Iterator[Trace]:
    """The header and a stream of events, of a file that holds one process."""
    with open_processes(path) as processes:
        if len(processes) > 1:
            raise InputError(f"holds the output of {len(processes)} processes")
        yield next(iter(processes.values()))()


@contextmanager
def open_processes(path: Path) -> Iterator[Mapping[str, Callable[[], Trace]]]:
    """For the label of each process in the file, a function that opens its trace.

    The label is empty unless a launcher has put one before each line.
    """
    try:
        with ExitStack() as stack:
            stream = stack.enter_context(_open(path))
            if stream.peek(1).startswith(MAGIC[:1]):
                yield {"": partial(compact.read, _seekable(stream, stack))}
            else:
                text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
                yield _text_processes(_numbered(stack.enter_context(text)), stack)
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


def _text_processes(lines: Lines, stack: ExitStack) -> Mapping[str, Callable[[], Trace]]:
    """The first line that a reader knows tells how many labels stand before each."""
    for number, line in lines:
        if "\0" in line and number == 1:
            raise InputError("not UTF-8 text; decompress it, or save it as UTF-8", line=1)
        depth = label_depth(line, _is_known)
        if depth == 0:
            return {"": partial(_read, chain([(number, line)], lines))}
        if depth:
            folder = Path(stack.enter_context(TemporaryDirectory(prefix="ompt-lint-")))
            parts = split_by_label(chain([(number, line)], lines), depth, folder)
            return {
                label: partial(_read, part())
                for label, part in parts.items()
                if any(_is_known(text) for _, text in part())
            }
    raise InputError(_NO_EVENTS)


def _is_known(line: str) -> bool:
    return any(reader.recognizes(line) for reader in _READERS)


def _read(lines: Lines) -> Trace:
    """The first line that a reader knows picks the format."""
    for number, line in lines:
        for reader in _READERS:
            if reader.recognizes(line):
                trace: Trace = reader.read(chain([(number, line)], lines))
                return trace
    raise InputError(_NO_EVENTS)


def _numbered(stream: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(partial(stream.readline, MAX_LINE_CHARACTERS), ""), 1):
        if len(line) == MAX_LINE_CHARACTERS:
            raise InputError(f"a line reaches the limit of {len(line)} characters", line=number)
        yield number, line

"""Opens a trace in any known format."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TextIO

from ompt_lint.errors import InputError
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.readers import callback_h, jsonl, ompt_printf

MAX_LINE_CHARACTERS = 1 << 20
_READERS = (jsonl, callback_h, ompt_printf)


@contextmanager
def open_trace(path: Path) -> Iterator[tuple[Header, Iterator[Event]]]:
    """The header and a stream of events. The first line that a reader knows picks the format."""
    source = sys.stdin.fileno() if str(path) == "-" else path
    try:
        with open(source, encoding="utf-8-sig", errors="replace", closefd=source is path) as stream:
            yield _read(_numbered(stream))
    except OSError as error:
        raise InputError(error.strerror or str(error), path) from error
    except InputError as error:
        raise InputError(error.cause, error.path or path, error.line) from error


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

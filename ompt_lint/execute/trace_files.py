"""Gives the traces of one run their endings and their names, in place of an earlier run's."""

import fcntl
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.execute.process import Ending, append_ending
from ompt_lint.output import check_destination, replacing
from ompt_lint.trace.compact import SUFFIX, Preamble, close_trace
from ompt_lint.trace.events import Event, json_lines, recording, settable_callbacks
from ompt_lint.trace.readers import open_trace

_ADDED_TO_NAME = re.compile(r"(?:\.rank(?P<rank>\d+))?(?:\.(?P<pid>\d+)(?:-\d+)?)?")


@dataclass(frozen=True)
class Image:
    """One program as one process ran it. `exec` begins another."""

    path: Path
    about: Mapping[str, Any]
    preamble: Preamble

    @property
    def process(self) -> tuple[Any, Any]:
        return self.about.get("rank"), self.about["pid"]


def is_being_written(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def images(paths: Sequence[Path]) -> list[Image]:
    """In the order they started. A process that died before its tool started has no events."""
    found = []
    for path in paths:
        with suppress(InputError), open_trace(path) as (header, events), path.open("rb") as stream:
            image = Image(path, header.about, Preamble.read(stream))
            if "pid" in image.about and not _is_idle_child(image, events):
                found.append(image)
    return sorted(found, key=lambda image: image.about["started"])


def _is_idle_child(image: Image, events: Iterable[Event]) -> bool:
    """A runtime may start anew in every forked child, even one that goes on to `exec`."""
    if "forked_from" not in image.about or image.preamble.finalized or image.preamble.lost_from:
        return False
    work = set(settable_callbacks()) - {"thread_begin", "implicit_task"}
    return not any(event["event"] in work for event in events)


def close_images(run: Sequence[Image], leader: int, ending: Ending) -> None:
    """We know how the command ended, and nothing of how its children did."""
    last = {image.process: image for image in run}
    own = next((image for image in last.values() if image.about["pid"] == leader), None)
    if not own and not ending.timeout:
        own = next((i for i in last.values() if not i.preamble.finalized), last[run[0].process])
    for image in run:
        if is_being_written(image.path):
            continue  # It outlived a kill, and would crash if its file shrank.
        if image is not last[image.process]:
            close_trace(image.path, "replaced", 1)
        elif image is own or (ending.timeout and not image.preamble.finalized):
            append_ending(image.path, ending)
        else:
            close_trace(image.path, None)


class Destination:
    """The files that `-o` stands for. Make it before the run, so that it knows the earlier ones.

    Rank 0 and a program without ranks take the name itself, and rank N adds `.rankN`. Any further
    process or image adds its pid. So ranks that each run `record` need not hear of one another.
    """

    def __init__(self, output: Path) -> None:
        self._output = output
        self._rank, self._ranks = _own_rank()
        self._earlier = {path: _identity(path) for path in self._own_files()}

    def publish(self, run: Sequence[Image]) -> list[Path]:
        names: list[Path] = []
        for image in sorted(run, key=lambda image: image.about.get("rank", 0)):
            names.append(next(n for n in self._names(image) if n not in names and self._take(n)))
            try:
                self._store(image.path, names[-1])
            finally:
                if names[-1] not in self._earlier and not names[-1].stat().st_size:
                    names[-1].unlink()
        self.remove_earlier(keep=names)
        return names

    def remove_earlier(self, keep: Sequence[Path]) -> None:
        for path, identity in self._earlier.items():
            if path not in keep and _identity(path) == identity and self._is_named_by_us(path):
                path.unlink(missing_ok=True)

    def strangers(self) -> list[Path]:
        """Files that look like further traces of this run, and are not."""
        return [path for path, identity in self._earlier.items() if _identity(path) == identity]

    def _own_files(self) -> Iterator[Path]:
        """Rank 0 also answers for the ranks that an earlier, larger run had."""
        for path in self._output.parent.iterdir():
            if path.name.startswith(self._output.name) and (added := self._added(path)):
                rank = int(added["rank"] or 0)
                if rank == self._rank or (not self._rank and rank >= self._ranks):
                    yield path

    def _added(self, path: Path) -> re.Match[str] | None:
        return _ADDED_TO_NAME.fullmatch(path.name.removeprefix(self._output.name))

    def _is_named_by_us(self, path: Path) -> bool:
        """A user's own `run.1` is not ours to remove, even if it is a trace."""
        added = self._added(path)
        with suppress(InputError):
            if added and path.is_file():
                with open_trace(path) as (header, _):
                    stated = {key: int(value) for key, value in added.groupdict().items() if value}
                    return "pid" in header.about and stated.items() <= header.about.items()
        return False

    def _names(self, image: Image) -> Iterator[Path]:
        rank, pid = image.process
        first = self._output.name + (f".rank{rank}" if rank else "")
        yield self._output.with_name(first)
        yield self._output.with_name(f"{first}.{pid}")
        yield from (self._output.with_name(f"{first}.{pid}-{number}") for number in count(2))

    def _take(self, name: Path) -> bool:
        """A file that another `record` wrote while we ran is not replaced."""
        if name in self._earlier and _identity(name) == self._earlier[name]:
            return name == self._output or self._is_named_by_us(name)
        with suppress(FileExistsError):
            name.resolve().touch(exist_ok=False)
            return True
        return False

    def _store(self, trace: Path, name: Path) -> None:
        if self._output.suffix == SUFFIX:
            check_destination(name)
            shutil.copymode(name, trace)
            shutil.move(trace, name.resolve())
            return
        with open_trace(trace) as (header, events), replacing(name) as stream:
            stream.writelines(map(str.encode, json_lines(header, ())))
            stream.writelines(_json_lines(events))


def _json_lines(events: Iterable[Event]) -> Iterator[bytes]:
    """Fresh from a compact trace, an event holds just what is stored, and its line."""
    import orjson

    for event in events:
        del event["line"]
        yield orjson.dumps(event, option=orjson.OPT_APPEND_NEWLINE)


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None


def _own_rank() -> tuple[int, int]:
    """Our rank and the number of ranks, if a launcher started us."""
    for launcher in recording()["launchers"]:
        rank, size = (os.environ.get(launcher[key], "") for key in ("rank", "size"))
        if rank.isdigit():
            return int(rank), int(size) if size.isdigit() else 1
    return 0, 1

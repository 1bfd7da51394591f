"""Gives the traces of one run their names, in place of an earlier run's."""

import re
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.execute.images import Image
from ompt_lint.execute.ranks import Rank
from ompt_lint.output.files import move_file, replacing
from ompt_lint.output.kinds import Kind
from ompt_lint.trace.compact import SUFFIX
from ompt_lint.trace.readers import open_trace
from ompt_lint.trace.readers.jsonl import stored_lines

_ADDED_TO_NAME = re.compile(r"(?:\.rank(?P<rank>\d+))?(?:\.(?P<pid>\d+)(?:-\d+)?)?")
# A claim lasts for one rename, so an older one was left by a process that was killed.
_CLAIM_SECONDS = 10


class Destination:
    """The files that `-o` stands for. Make it before the run, so that it knows the earlier ones.

    Rank 0 and a program without ranks take the name itself, and rank N adds `.rankN`. Any further
    process or image adds its pid. So ranks that each run `record` need not hear of one another.
    """

    def __init__(self, output: Path, rank: Rank | None) -> None:
        self._output, self._rank = output, rank
        beside = (path for path in output.parent.iterdir() if self._added(path))
        self._earlier = {path: identity for path in beside if (identity := _identity(path))}

    def publish(self, run: Sequence[Image], workspace: Path) -> list[Path]:
        """`workspace` is a folder beside the output."""
        names: list[Path] = []
        for image in sorted(run, key=lambda image: image.about.get("rank", 0)):
            ready = self._prepared(image, workspace / f"ready-{len(names)}")
            names.append(next(name for name in self._names(image) if self._takes(name, ready)))
        for path in self._replaced_by(run):
            with _claim(path):
                if self._is_unchanged(path) and self._header_if_ours(path):
                    path.unlink()
        return names

    def strangers(self, run: Sequence[Image]) -> list[Path]:
        """Files that look like traces of this run, and are not."""
        return sorted(self._replaced_by(run))

    def _replaced_by(self, run: Sequence[Image]) -> Iterator[Path]:
        """The earlier files of our ranks, and of the ranks that this launch does not have."""
        own = self._rank
        ranks = {(image.about.get("ranked_by"), image.about.get("rank")) for image in run}
        # Ranks other than ours come from a launcher that our command ran.
        has_all = not own or bool(ranks - {(own.variable, own.number)})
        for path in filter(self._is_unchanged, self._earlier):
            added = self._added(path)
            rank = int(added["rank"] or 0) if added else 0
            if has_all or (own and rank == own.number) or self._is_left(path, rank):
                yield path

    def _is_left(self, path: Path, rank: int) -> bool:
        """Rank 0 clears up after an earlier launch, where it can tell that launch from its own."""
        own = self._rank
        if not own or own.number:
            return False
        if own.size is not None and rank >= own.size:
            return True
        about = self._header_if_ours(path) if own.job else None
        return bool(about and about.get("job") != own.job)

    def _is_unchanged(self, path: Path) -> bool:
        return path in self._earlier and _identity(path) == self._earlier[path]

    def _added(self, path: Path) -> re.Match[str] | None:
        if not path.name.startswith(self._output.name):
            return None
        return _ADDED_TO_NAME.fullmatch(path.name.removeprefix(self._output.name))

    def _header_if_ours(self, path: Path) -> Mapping[str, Any]:
        """A user's own `run.1` is not ours to remove, even if it is a trace."""
        added = self._added(path)
        with suppress(InputError):
            if added and path.is_file() and not path.is_symlink():
                with open_trace(path) as (header, _):
                    stated = {key: int(value) for key, value in added.groupdict().items() if value}
                    if "pid" in header.about and stated.items() <= header.about.items():
                        return header.about
        return {}

    def _names(self, image: Image) -> Iterator[Path]:
        rank, pid = image.process
        first = self._output.name + (f".rank{rank}" if rank else "")
        yield self._output.with_name(first)
        yield self._output.with_name(f"{first}.{pid}")
        yield from (self._output.with_name(f"{first}.{pid}-{number}") for number in count(2))

    def _prepared(self, image: Image, ready: Path) -> Path:
        if self._output.suffix == SUFFIX:
            return Path(shutil.move(image.path, ready))
        with open_trace(image.path) as (header, events), replacing(ready, Kind.TRACE) as stream:
            stream.writelines(stored_lines(header, events))
        return ready

    def _takes(self, name: Path, ready: Path) -> bool:
        """A file that another `record` wrote while we ran is not replaced."""
        with _claim(name):
            if self._is_unchanged(name) and (name == self._output or self._header_if_ours(name)):
                is_free = True
            else:
                is_free = not name.exists() and (name == self._output or not name.is_symlink())
            if is_free:
                move_file(ready, name, Kind.TRACE)
        return is_free


@contextmanager
def _claim(path: Path) -> Iterator[None]:
    """Making a folder is atomic on shared file systems too, where locks may be local or absent."""
    token, deadline = path.with_name(f".{path.name}.claim"), time.monotonic() + _CLAIM_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            token.mkdir()
            break
        time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(OSError):
            token.rmdir()


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns
    return None

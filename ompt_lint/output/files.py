"""Writes files. It replaces only an earlier output, and leaves no half-written file."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations, count
from pathlib import Path
from typing import BinaryIO

from ompt_lint.errors import InputError
from ompt_lint.output.kinds import Kind, kind_of
from ompt_lint.output.links import escaping_link

_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd")
_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}
_MOST_BLANKS = 16
# A JSON report serves as a baseline, and `model` also writes traces.
_ALSO_REPLACES = ((Kind.BASELINE, Kind.REPORT), (Kind.TRACE, Kind.MODEL))


def check_destination(path: Path, kind: Kind, inputs: Iterable[Path] = ()) -> None:
    """Raises InputError unless `path` may be written, so a command can refuse before it works."""
    inputs = list(inputs)
    if path.is_file() and any(each.exists() and path.samefile(each) for each in inputs):
        raise InputError("is an input of this command, so it is not overwritten", path)
    if _descriptor(path) is not None:
        return
    _refuse_escape(path, inputs)
    if path.is_dir():
        raise InputError("is a folder; name a file to write", path)
    if not path.exists() and not Path(os.path.realpath(path)).parent.is_dir():
        raise InputError("cannot be written: its folder does not exist", path)
    if path.is_file():
        _refuse_another_kind(path, kind)
        _refuse_read_only(path)


def check_distinct(outputs: Mapping[str, Path | None]) -> None:
    """Refuses a command whose outputs, by their options, would replace one another."""
    given = {name: Path(os.path.realpath(path)) for name, path in outputs.items() if path}
    for (first, one), (second, other) in combinations(given.items(), 2):
        is_stream = one.exists() and not one.is_file() and not one.is_dir()
        if not is_stream and (one == other or (one.is_file() and _is_same_file(one, other))):
            raise InputError(f"is named for both {first} and {second}", outputs[first])


def check_empty_folder(folder: Path) -> None:
    """For a command that writes many files. The folder need not exist yet."""
    _refuse_escape(folder)
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError("is not an empty folder; name another", folder)


def unused_name(stem: str) -> Path:
    names = (Path(stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_file(path: Path, text: str, kind: Kind, inputs: Iterable[Path] = ()) -> None:
    with replacing(path, kind, inputs) as stream:
        stream.write(text.encode(errors="backslashreplace"))


def move_file(source: Path, path: Path, kind: Kind) -> None:
    """For a file that is too large to be written twice."""
    check_destination(path, kind)
    if path.exists():
        shutil.copymode(path, source)
    shutil.move(source, path.resolve())


def write_into(folder: Path, texts: Mapping[str, str]) -> None:
    """Writes in or below a folder that passed `check_empty_folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        is_script = name.endswith(".sh")
        with _staged(folder / name) as stream:
            # A script needs the very bytes of a path, even if they are not UTF-8.
            stream.write(text.encode(errors="surrogateescape" if is_script else "backslashreplace"))
        if is_script:
            (folder / name).chmod(0o755)


@contextmanager
def replacing(path: Path, kind: Kind, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file when the block ends without an error.

    A device, a pipe or an open descriptor cannot be replaced, so it is written as the block goes.
    """
    check_destination(path, kind, inputs)
    descriptor = _descriptor(path)
    if descriptor is None and (path.is_file() or not path.exists()):
        with _staged(path) as stream:
            yield stream
        return
    # Opening a descriptor anew would truncate a file that the shell opened for appending.
    opened = path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")
    with suppress(BrokenPipeError), opened as stream:
        yield stream


def rewrite_source(path: Path, content: bytes) -> None:
    """For `--fix`, the one job whose purpose is to change a source file."""
    _refuse_read_only(path)
    with _staged(path) as stream:
        stream.write(content)


def _descriptor(path: Path) -> int | None:
    if str(path.parent) in _DESCRIPTOR_FOLDERS and path.name.isdigit():
        return int(path.name)
    return _STANDARD_STREAMS.get(str(path))


def _is_same_file(one: Path, other: Path) -> bool:
    return other.exists() and one.samefile(other)


def _refuse_escape(path: Path, trees: Iterable[Path] = ()) -> None:
    if link := escaping_link(path, trees):
        cause = f"the link {link} leads out of its tree, so it is not followed"
        raise InputError(f"{cause}; if you mean {os.path.realpath(path)}, name that", path)


def _refuse_another_kind(path: Path, kind: Kind) -> None:
    if path.stat().st_size <= _MOST_BLANKS and not path.read_bytes().strip():
        return
    found = kind_of(path)
    if found is not kind and (kind, found) not in _ALSO_REPLACES:
        what = f"is {found.value}, not" if found else "is not"
        raise InputError(f"{what} {kind.value}, so it is not overwritten; name another file", path)


def _refuse_read_only(path: Path) -> None:
    """Goes by the mode too, which root could override."""
    if not path.stat().st_mode & 0o222 or not os.access(path, os.W_OK):
        raise InputError("is read-only", path)


@contextmanager
def _staged(path: Path) -> Iterator[BinaryIO]:
    target = path.resolve()
    old = target.stat() if target.exists() else None
    staging = target.with_name(f".ompt-lint-{os.urandom(6).hex()}.tmp")
    try:
        stream = staging.open("xb")
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", path) from error
    try:
        with stream:
            can_rename = old is None or _takes_over(staging, old)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if can_rename:
            staging.replace(target)
        else:
            _copy_over(staging, target)
    finally:
        staging.unlink(missing_ok=True)


def _takes_over(staging: Path, old: os.stat_result) -> bool:
    """Gives it the old file's owner and mode. False if renaming would still lose something."""
    with suppress(PermissionError):
        os.chown(staging, old.st_uid, old.st_gid)
    staging.chmod(stat.S_IMODE(old.st_mode))
    new = staging.stat()
    return old.st_nlink == 1 and (new.st_uid, new.st_gid) == (old.st_uid, old.st_gid)


def _copy_over(staging: Path, target: Path) -> None:
    """Keeps the file itself. The room is claimed first, so a full disk leaves it as it was."""
    with staging.open("rb") as source, target.open("r+b") as stream:
        if (size := staging.stat().st_size) and hasattr(os, "posix_fallocate"):
            os.posix_fallocate(stream.fileno(), 0, size)
        shutil.copyfileobj(source, stream)
        stream.truncate()

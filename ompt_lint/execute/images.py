"""The traces that the recorder leaves, and the endings that they get."""

import fcntl
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.execute.process import Ending, append_ending
from ompt_lint.trace.compact import Preamble, close_trace
from ompt_lint.trace.events import Event, settable_callbacks
from ompt_lint.trace.readers import open_trace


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
        # NFS gives this lock only to a descriptor that can write.
        with path.open("r+b") as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, FileNotFoundError) as error:
        return isinstance(error, BlockingIOError)
    except OSError:  # Lustre may be mounted without locks.
        with suppress(InputError), open_trace(path) as (header, _):
            return has_mapped(header.about.get("pid", 0), path)
    return False


def has_mapped(pid: int, path: Path) -> bool:
    with suppress(OSError):
        return os.fsencode(path) in Path(f"/proc/{pid}/maps").read_bytes()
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

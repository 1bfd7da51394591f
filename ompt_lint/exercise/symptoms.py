"""Says which incidents are the tool's defects, and which of them are the same one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ompt_lint.errors import did_you_mean
from ompt_lint.exercise.profile import profile
from ompt_lint.exercise.report_file import Frame, Incident
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.modules import Module
from ompt_lint.trace.symbols import Place, places_of

_NOT_THE_TOOL = re.compile(
    r"(^|-)(launcher|stand-in\.so|attach\.so|recorder\.so|scenarios\.so)$"
    r"|^(ld-|linux-vdso|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|c\+\+(abi)?|[gi]?omp5?|omptarget|[at]san|ubsan|clang_rt)[.-])"
)
_SYSTEM_HEADER = re.compile(r"^/usr/include/|/include/(.*/)?c\+\+/")
_FRAMES_COMPARED = 2
_FOREIGN_FRAMES = 8
_RULES = {"exit": "crash", "host-lookup": "wrong-lookup", "device-lookup": "wrong-lookup"}


@dataclass(frozen=True)
class Symptom:
    """Two are equal if they are one defect: the same rule at the same place in the tool's code."""

    rule: str
    place: tuple[str, ...]
    what: str = field(compare=False)
    incident: Incident = field(compare=False)
    stack: Sequence[Place] = field(compare=False)

    @property
    def is_fatal(self) -> bool:
        """Whether it ends the run, so that it shows under any runtime that brings it about."""
        return self.rule in ("crash", "hang", "sanitizer")

    @property
    def source(self) -> Place | None:
        """The innermost place in the tool's own code, with a line if any has one."""
        return min(_own_places(self.stack), key=lambda place: not place.file, default=None)


def symptom_of(incident: Incident) -> Symptom | None:
    what = _wording(incident)
    if what is None:
        return None
    # What lies outside the tool's outermost frame is ours, and tells the user nothing.
    frames = [frame for frame in incident.frames if not frame[0].endswith("stand-in.so")]
    while frames and _NOT_THE_TOOL.search(Path(frames[-1][0]).name):
        frames.pop()
    stack = list(map(_place, frames or incident.frames[:_FOREIGN_FRAMES]))
    own = [str(place) for place in _own_places(stack)]
    rule = _RULES.get(incident.kind, incident.kind)
    if rule in ("crash", "sanitizer"):
        place = own[:_FRAMES_COMPARED] or [incident.doing]
    elif rule == "hang":
        # A loop is interrupted at any of its lines.
        place = [incident.doing or ("in the tool" if own else "")]
    else:
        place = [incident.what] if rule != "memory-growth" else []
    return Symptom(rule, tuple(place), what, incident, stack)


def _wording(incident: Incident) -> str | None:
    if incident.kind.endswith("-lookup"):
        return _wrong_lookup(incident.what, incident.kind == "device-lookup")
    if incident.kind == "exit":
        return "ends the process"
    if incident.kind != "crash":
        return incident.what
    if incident.address == "null":
        return "goes through a null pointer"
    if incident.address:
        return f"uses the memory of an ended {incident.address}"
    return "aborts" if incident.what == "SIGABRT" else f"dies of {incident.what}"


def _wrong_lookup(name: str, of_device: bool) -> str | None:
    entry_points = load_interface(None).entry_points
    if name in entry_points:
        owners = ("a device's", "the host's") if of_device else ("the host's", "a device's")
        return f"asks {owners[0]} lookup function for {name}, which only {owners[1]} has"
    if name.startswith(tuple(profile()["vendor_prefixes"])):
        return None
    return f"looks up '{name}', which is no entry point{did_you_mean(name, entry_points)}"


@cache
def _place(frame: Frame) -> Place:
    path, offset = frame
    return places_of([offset], [Module(path, 0, 0, 1 << 62)]).get(offset) or Place(path, offset)


def _own_places(stack: Sequence[Place]) -> Iterator[Place]:
    for frame in stack:
        place: Place | None = frame
        while place and not _NOT_THE_TOOL.search(Path(place.module).name):
            if not _SYSTEM_HEADER.search(place.file or ""):
                yield place
            place = place.inlined_in

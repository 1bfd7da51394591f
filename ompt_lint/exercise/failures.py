"""Says which incidents are the tool's defects, and which of them are the same one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import dropwhile, takewhile
from pathlib import Path

from ompt_lint.errors import did_you_mean
from ompt_lint.exercise.profile import profile
from ompt_lint.exercise.report_file import Frame, Incident
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.modules import Module
from ompt_lint.trace.symbols import Place, places_of
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.signature import Signature

IN_HANDLER = "signal_handler"
_NOT_THE_TOOL = re.compile(
    r"(^|-)(launcher|(stand-in|attach|setup|recorder|scenarios)\.so)$"
    r"|^(ld-|linux-vdso|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|c\+\+(abi)?|[gi]?omp5?|omptarget|[at]san|ubsan|clang_rt)[.-])"
)
_SYSTEM_HEADER = re.compile(r"^/usr/include/|/include/(.*/)?c\+\+/")
_NUMBER = r"-?(?:0x[0-9a-f]+|\d+(?:\.\d+)?(?:e[-+]?\d+)?)"
_NUMBERS = re.compile(rf"{_NUMBER}(?:,? {_NUMBER})*")
_FRAMES_COMPARED = 2
_FOREIGN_FRAMES = 8
_RULES = {"exit": "crash", "host-lookup": "wrong-lookup", "device-lookup": "wrong-lookup"}


@dataclass(frozen=True)
class ToolFailure:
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
    def signature(self) -> Signature:
        """It names a function, since lines move."""
        incident, rule = self.incident, f"exercise/{self.rule}"
        function = (self.source and self.source.function) or incident.doing
        if self.rule == "memory-growth":
            return Signature(rule=rule)
        if self.rule == "hang":
            return Signature(rule=rule, function=incident.doing)
        if self.rule == "wrong-result":
            return Signature(rule=rule, found=self.place[0])
        if self.rule == "unsafe-in-handler":
            return Signature(rule=rule, function=function)
        if self.rule != "crash":
            return Signature(
                rule=rule, found=incident.what, function=function if self.is_fatal else ""
            )
        if incident.kind == "exit":
            return Signature(rule=rule, problem="exit", function=function)
        problem = "address" if incident.address else "signal"
        return Signature(
            rule=rule, problem=problem, found=incident.address or incident.what, function=function
        )

    @property
    def entry(self) -> Entry:
        """What would accept it."""
        return Entry(
            signatures=[self.signature.fields()], reason=self.what if self.rule == "crash" else ""
        )

    @property
    def short_stack(self) -> list[Place]:
        """From the last call that the tool made, and without the system's templates."""
        own = [index for index, place in enumerate(self.stack) if any(_own_places([place]))]
        if not own:
            return list(self.stack)
        places = self.stack[max(own[0] - 1, 0) :]
        return [next(_own_places([each]), each) for each in places if not _is_template(each)]

    @property
    def source(self) -> Place | None:
        """The innermost place in the tool's own code, with a line if any has one."""
        return min(_own_places(self.stack), key=lambda place: not place.file, default=None)


def failure_of(incident: Incident) -> ToolFailure | None:
    what = _wording(incident)
    if what is None:
        return None
    # What lies outside the tool's outermost frame is ours, and tells the user nothing.
    frames = [frame for frame in incident.frames if not frame[0].endswith("stand-in.so")]
    while frames and _NOT_THE_TOOL.search(Path(frames[-1][0]).name):
        frames.pop()
    # So does the way from the tool into the sanitizer's report.
    while incident.kind == "sanitizer" and frames and _NOT_THE_TOOL.search(Path(frames[0][0]).name):
        frames.pop(0)
    stack = list(map(_place, frames or incident.frames[:_FOREIGN_FRAMES]))
    own = [str(place) for place in _own_places(_in_handler(incident) or stack)]
    rule = _RULES.get(incident.kind, incident.kind)
    if rule in ("crash", "sanitizer"):
        place = own[:_FRAMES_COMPARED] or [incident.doing]
    elif rule == "hang":
        # A loop is interrupted at any of its lines.
        place = [incident.doing or ("in the tool" if own else "")]
    elif rule == "wrong-result":
        place = [_NUMBERS.sub("N", what)]
    elif rule == "unsafe-in-handler":
        # One call of printf also calls malloc.
        place = own[:1] or [what]
    else:
        place = [incident.what] if rule != "memory-growth" else []
    return ToolFailure(rule, tuple(place), what, incident, stack)


def _in_handler(incident: Incident) -> list[Place]:
    """The frames of a signal handler, without those of the callback that it interrupted."""
    if incident.doing != IN_HANDLER:
        return []
    inner = dropwhile(lambda frame: _NOT_THE_TOOL.search(Path(frame[0]).name), incident.frames)
    return [_place(frame) for frame in takewhile(lambda f: not f[0].endswith("stand-in.so"), inner)]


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
    # A preloaded tool may be known by a link.
    path = str(Path(path).resolve()) if path.endswith("/preloaded.so") else path
    return places_of([offset], [Module(path, 0, 0, 1 << 62)]).get(offset) or Place(path, offset)


def _is_template(place: Place | None) -> bool:
    while place and _SYSTEM_HEADER.search(place.file or ""):
        place = place.inlined_in
    return place is None


def _own_places(stack: Sequence[Place]) -> Iterator[Place]:
    for frame in stack:
        place: Place | None = frame
        while place and not _NOT_THE_TOOL.search(Path(place.module).name):
            if not _SYSTEM_HEADER.search(place.file or ""):
                yield place
            place = place.inlined_in

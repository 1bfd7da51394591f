"""Gives code addresses their function, file and line, through binutils' or LLVM's addr2line."""

import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ompt_lint.trace.modules import Module, ModuleMap

_SECONDS = 120
_POSITION = re.compile(r"(.*):(\d+)(?: \(discriminator \d+\))?")


@dataclass(frozen=True)
class Place:
    """`inlined_in` is the place of the call that the compiler replaced with this code."""

    module: str
    offset: int
    function: str | None = None
    file: str | None = None
    line: int | None = None
    inlined_in: "Place | None" = None

    def __str__(self) -> str:
        where = (
            f"{self.file}:{self.line}"
            if self.file
            else f"{Path(self.module).name}+{self.offset:#x}"
        )
        return f"{self.function} ({where})" if self.function else where


def places_of(addresses: Iterable[int], modules: Iterable[Module]) -> Mapping[int, Place]:
    """For each return address that lies in a module, the place of the call before it."""
    module_map, calls = ModuleMap(modules), defaultdict(list)
    for address in set(addresses):
        if module := module_map.find(address - 1):
            calls[module].append(address)
    return {
        address: place
        for module, inside in calls.items()
        for address, place in zip(inside, _look_up(module, inside), strict=True)
    }


def _look_up(module: Module, addresses: list[int]) -> list[Place]:
    offsets = [address - module.base for address in addresses]
    answers = _ask(module, [offset - 1 for offset in offsets])
    if len(answers) != len(offsets):
        answers = [[] for _ in offsets]
    return [_place(module.path, *each) for each in zip(offsets, answers, strict=True)]


def _ask(module: Module, offsets: list[int]) -> list[list[str]]:
    """For each offset, a function's name and a position in turn, innermost first."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        path = Path(module.path)
        # A file that was built again would give lines that look right and are not.
        is_same = path.is_file() and module.modified in (0, path.stat().st_mtime_ns)
        if is_same and (program := _addr2line()):
            text = subprocess.run(
                [program, "-a", "-f", "-i", "-C", "-e", str(path.absolute())],
                input="".join(f"{offset:#x}\n" for offset in offsets),
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_SECONDS,
                check=True,
            ).stdout
            return [part.splitlines() for part in re.split(r"(?m)^0x[0-9a-f]+\n", text)[1:]]
    return []


def _place(module: str, offset: int, lines: list[str]) -> Place:
    place = None
    for function, position in reversed(list(zip(lines[::2], lines[1::2], strict=False))):
        found = _POSITION.fullmatch(position)
        file, line = (found[1], int(found[2])) if found and int(found[2]) else (None, None)
        place = Place(module, offset, None if function == "??" else function, file, line, place)
    return place or Place(module, offset)


@cache
def _addr2line() -> str | None:
    numbered = (f"llvm-addr2line-{release}" for release in range(40, 13, -1))
    return next(filter(None, map(shutil.which, ["llvm-addr2line", *numbered, "addr2line"])), None)

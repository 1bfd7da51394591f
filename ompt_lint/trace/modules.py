"""The program and libraries that a traced process had loaded."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Module:
    """One executable range of a file, from `start` up to `end`.

    An address less `base` is the address that the file's own tables use. `modified` is the file's
    time in nanoseconds when it was loaded. `families` are the compilers whose calls of a runtime it
    has, with blanks between them.
    """

    path: str
    base: int
    start: int
    end: int
    modified: int = 0
    families: str = ""


class ModuleMap:
    def __init__(self, modules: Iterable[Module]) -> None:
        self._modules = sorted(modules, key=lambda module: module.start)
        self._starts = [module.start for module in self._modules]

    def find(self, address: int) -> Module | None:
        index = bisect_right(self._starts, address) - 1
        return self._modules[index] if index >= 0 and address < self._modules[index].end else None

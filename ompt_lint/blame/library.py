"""Names the code of a runtime's libraries, as far as their symbols and line tables allow."""

import re
import subprocess
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from ompt_lint.errors import InputError
from ompt_lint.trace.modules import Module
from ompt_lint.trace.symbols import Place, places_of

_WHOLE_FILE = 1 << 62
_BARE_NAME = re.compile(r"(\w+)(?:<.*>)?(?:\(|\.|$)")
_MANGLED = re.compile(r"_ZL?(\d+)(\w+)")
_ROW = re.compile(r"(?m)^(\S+) +(\d+) +0x[0-9a-f]+")


@dataclass(frozen=True)
class Spot:
    """A place in a runtime's code. Without line tables, only its function is known."""

    function: str
    path: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{self.function} ({where})" if where else self.function


class Library:
    def __init__(self, path: str) -> None:
        self.path = path
        self._spots: dict[int, list[Spot]] = {}

    def prepare(self, returns: Iterable[int]) -> None:
        """One look-up costs as much as a thousand."""
        wanted = set(returns) - self._spots.keys()
        for offset, place in places_of(wanted, [Module(self.path, 0, 0, _WHOLE_FILE)]).items():
            self._spots[offset] = self._inlined_chain(place)

    def spots_before(self, returning: int) -> list[Spot]:
        """The call that returns there, and then each place that its code was inlined at."""
        self.prepare([returning])
        return self._spots.get(returning, [])

    def function(self, name: str) -> list[Spot]:
        start = next((start for start, _, own in self._functions if own == name), None)
        return [] if start is None else self.spots_before(start + 1)[-1:]

    @cached_property
    def lines_with_code(self) -> Mapping[str, frozenset[int]]:
        """By a file's name. readelf is fifty times as fast at this as Python."""
        command = ["readelf", "--wide", "--debug-dump=decodedline", self.path]
        try:
            table = subprocess.run(
                command, capture_output=True, text=True, errors="replace", check=False
            )
        except OSError as error:
            raise InputError("--source needs readelf, from binutils") from error
        lines: dict[str, set[int]] = {}
        for name, line in _ROW.findall(table.stdout):
            lines.setdefault(Path(name).name, set()).add(int(line))
        return {name: frozenset(each) for name, each in lines.items()}

    def _inlined_chain(self, innermost: Place) -> list[Spot]:
        spots, place = [], innermost if innermost.function else None
        while place:
            spots.append(Spot(_bare(place.function or ""), place.file, place.line))
            place = place.inlined_in
        # In a stripped library, the nearest name may be that of another function.
        index = bisect_right(self._functions, (innermost.offset,)) - 1
        is_in_a_function = index >= 0 and innermost.offset <= self._functions[index][1]
        return spots if is_in_a_function or any(spot.path for spot in spots) else []

    @cached_property
    def _functions(self) -> list[tuple[int, int, str]]:
        """The start, end and name of each."""
        with Path(self.path).open("rb") as stream:
            file = ELFFile(stream)
            table = file.get_section_by_name(".symtab") or file.get_section_by_name(".dynsym")
            symbols = table.iter_symbols() if isinstance(table, SymbolTableSection) else ()
            return sorted(
                (each["st_value"], each["st_value"] + each["st_size"], _unmangled(each.name))
                for each in symbols
                if each["st_info"]["type"] == "STT_FUNC" and each["st_size"]
            )


def _bare(function: str) -> str:
    """`void f<int>(int)` is `f`, and so is `f@@VERSION`."""
    found = _BARE_NAME.search(function.partition("@")[0])
    return found[1] if found else function


def _unmangled(symbol: str) -> str:
    found = _MANGLED.match(symbol)
    return found[2][: int(found[1])] if found else symbol.partition("@")[0]

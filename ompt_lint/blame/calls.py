"""Where in one runtime the events of its runs came from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ompt_lint.blame.library import Library, Spot
from ompt_lint.execute.compiling import OFFLOAD_LIBRARY
from ompt_lint.execute.results import Result
from ompt_lint.trace.modules import ModuleMap
from ompt_lint.triage.symptoms import Facts


class Dispatch(NamedTuple):
    """A kind of event, and where it came from. After a tail call there are no `spots`."""

    event: Facts
    spots: tuple[Spot, ...]


class Calls:
    def __init__(self, results: Sequence[Result]) -> None:
        self._results = [result for result in results if result.header]
        self._libraries: dict[str, Library] = {}
        self._maps = {r: ModuleMap(r.header.modules) for r in self._results if r.header}
        wanted: dict[Library, set[int]] = defaultdict(set)
        for result in self._results:
            chains = result.header.call_chains if result.header else ()
            for address in {address for chain in chains for address in chain}:
                if found := self._in_runtime(result, address):
                    wanted[found[0]].add(found[1])
        for library, offsets in wanted.items():
            library.prepare(offsets)

    @property
    def libraries(self) -> list[Library]:
        return list(self._libraries.values())

    @cached_property
    def dispatches(self) -> list[Dispatch]:
        found = {}
        for result in self._results:
            for event in result.dispatches:
                kinds = {name: value for name, value in event.items() if name != "site"}
                spots = tuple(self.spots(result, event["site"]))
                found[tuple(kinds.values()), spots] = Dispatch(kinds, spots)
        return list(found.values())

    def spots(self, result: Result, address: int | None) -> list[Spot]:
        found = self._in_runtime(result, address) if address else None
        return found[0].spots_before(found[1]) if found else []

    def way_to(self, result: Result, event: Facts) -> list[Spot]:
        """From the event's site outwards, to the function that the program called."""
        chains = result.header.call_chains if result.header else ()
        chain = next((each for each in chains if each[:1] == (event.get("site"),)), ())
        inside = takewhile(lambda address: self._in_runtime(result, address), chain)
        return [spot for address in inside for spot in self.spots(result, address)]

    def function(self, name: str) -> Iterator[Spot]:
        for library in self.libraries:
            yield from library.function(name)

    def _in_runtime(self, result: Result, address: int) -> tuple[Library, int] | None:
        if not (module := self._maps[result].find(address - 1)):
            return None
        is_offloading = Path(module.path).name.startswith(OFFLOAD_LIBRARY)
        if module.path != str(result.runtime.path) and not is_offloading:
            return None
        return self._libraries.setdefault(module.path, Library(module.path)), address - module.base

"""A runtime's source tree: its callback sites, and which of them a change touched."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from ompt_lint.blame.library import Spot
from ompt_lint.engine.changes import Changes, changes_since
from ompt_lint.engine.discovery import discover
from ompt_lint.engine.sites import CallbackSite, callback_sites
from ompt_lint.errors import InputError
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import CALLBACK_PREFIX
from ompt_lint.triage.symptoms import Facts

# A change this near to a site, such as one to its guard, counts as a change to it.
_LINES_AROUND = 3


@dataclass(frozen=True, eq=False)
class Sources:
    folder: Path
    sites: Sequence[CallbackSite]
    changes: Changes | None = None

    def able_to_dispatch(self, event: Facts) -> list[CallbackSite]:
        """`event` may be a part of one. A site that names no enumerator of a type may pass any."""
        interface, name = load_interface(None), CALLBACK_PREFIX + event["event"]
        number = interface.events[name].id if name in interface.events else None
        given = [
            value
            for value in event.values()
            if isinstance(value, str) and value in interface.enumerators
        ]

        def can_pass(site: CallbackSite, value: str) -> bool:
            rivals = interface.enums[interface.enumerators[value].enum].values
            return any(
                each.startswith(value) for each in site.enumerators
            ) or rivals.keys().isdisjoint(site.enumerators)

        own = (
            s
            for s in self.sites
            if s.callback in interface.events and interface.events[s.callback].id == number
        )
        return [site for site in own if all(can_pass(site, value) for value in given)]

    def spot_of(self, site: CallbackSite) -> Spot:
        return Spot(site.function, self.shown(site.path), site.first_line)

    def placed(self, spot: Spot) -> Spot:
        """In this tree, wherever the library was built. It is as it was if the tree lacks it."""
        if not spot.path:
            site = next((each for each in self.sites if is_in(each, spot.function)), None)
            return self.spot_of(site) if site else spot
        file = self.file_of(spot)
        return replace(spot, path=self.shown(file)) if file else spot

    def file_of(self, spot: Spot) -> Path | None:
        """The one whose path ends most like the spot's."""
        built = Path(spot.path or "").parts[::-1]
        alike = self._by_name.get(built[0], ()) if built else ()

        def shared_end(path: Path) -> int:
            pairs = zip(path.parts[::-1], built, strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        return max(alike, key=shared_end, default=None)

    def holds(self, site: CallbackSite, spots: Iterable[Spot]) -> bool:
        lines = range(site.first_line, site.last_line + 1)
        return any(spot.line in lines and self.file_of(spot) == site.path for spot in spots)

    def is_changed(self, site: CallbackSite) -> bool:
        if not self.changes or site.path not in self.changes.files:
            return False
        before = {(number, text.strip()) for text, number in self.changes.files[site.path] or ()}
        now = enumerate(site.path.read_text(encoding="utf-8-sig", errors="replace").split("\n"), 1)
        near = range(site.first_line - _LINES_AROUND, site.last_line + 1)
        return any(
            (number, text.strip()) not in before
            for number, text in now
            if number in near and text.strip()
        )

    def shown(self, path: Path) -> str:
        return str(self.folder / path.relative_to(self.folder.resolve()))

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        files: dict[str, list[Path]] = {}
        for path in discover([self.folder.resolve()]).files:
            files.setdefault(path.name, []).append(path)
        return files


def is_in(site: CallbackSite, function: str) -> bool:
    """A macro may give a function its name: `KMP_API_NAME_GOMP_BARRIER` is `GOMP_barrier`."""
    return site.function == function or site.function.endswith(f"_{function.upper()}")


def read_sources(folder: Path, revision: str | None = None) -> Sources:
    if not (sites := callback_sites(folder.resolve() if folder.is_dir() else folder)):
        raise InputError("holds no callback site of a runtime that has a profile", folder)
    return Sources(folder, sites, changes_since(revision, folder.resolve()) if revision else None)

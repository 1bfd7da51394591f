"""What the emit checks share about one file."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from ompt_lint.checks.registry import Context, Subject
from ompt_lint.source.c.logic import Condition
from ompt_lint.source.c.names import ompt_declarations_of
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Argument, Emitter, Site
from ompt_lint.source.emit.spelling import hint
from ompt_lint.source.emit.unit import Unit, emitters_of
from ompt_lint.source.identity import is_whole_header, may_name_public_header
from ompt_lint.spec.declarations import Event, Param

# A long function emits under conditions of its own, which say nothing about its callers.
_MAX_HELPER_TOKENS = 250


class Emission(NamedTuple):
    """A site of a known event, with the function in which it takes effect."""

    function: Emitter
    site: Site
    event: Event

    @property
    def bound(self) -> list[tuple[Param, Argument]]:
        """Nothing when the count is wrong: no argument can then be matched to its parameter."""
        params, arguments = self.event.signature.params, self.site.arguments
        return list(zip(params, arguments, strict=True)) if len(params) == len(arguments) else []


class RuntimeContext(Context):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        profile = subject.identity.runtime
        assert profile, "the area applies only to files that have a profile"
        self.profile = profile
        self.unit = self.unit_of(subject.file.path)
        subject.report_stray_braces(variant.stray_brace for variant in self.unit.variants)
        self._emissions: dict[Emitter, list[Emission]] = {}
        read = self.workspace.read  # Through `self`, the cache would keep the context alive.
        self._is_written = cache(lambda name, path: name in read(path).text)
        bodies = (*self.unit.functions, *self.unit.macro_bodies)
        sites = {(site.event.offset, site.event.text) for body in bodies for site in body.sites}
        subject.judged.update(callback_sites=len(sites))

    def unit_of(self, path: Path) -> Unit:
        return self.workspace.memo(Unit, path, self.profile, self.flags)

    def emissions(self, function: Emitter) -> list[Emission]:
        if function not in self._emissions:
            self._emissions[function] = [
                Emission(function, site, self.interface.events[site.event.text])
                for site in function.all_sites(self.helpers)
                if site.event.text in self.interface.events
            ]
        return self._emissions[function]

    def all_emissions(self) -> Iterator[Emission]:
        for function in (*self.unit.functions, *self.unit.macro_bodies):
            yield from self.emissions(function)

    def constants(self, argument: Argument, enum: str) -> list[Token]:
        """The enumerators of `enum` that the argument can hold."""
        return [name for name in argument.names if name.text in self.interface.enums[enum].values]

    def same_event(self, name: str, event: Event) -> bool:
        """Also true of an alias, as master is of masked."""
        return name in self.interface.events and self.interface.events[name].id == event.id

    def declarations(self, name: str, paths: Iterable[Path]) -> Iterator[Condition]:
        """The condition of each declaration of an OMPT name in these files."""
        for path in (path for path in paths if self._is_written(name, path)):
            yield from self.workspace.memo(ompt_declarations_of, path, keep=True).get(name, ())

    @cached_property
    def public_headers(self) -> set[Path]:
        """The tree's own omp-tools.h, if the file reaches it."""
        memo, extensions = self.workspace.memo, self.extensions
        paths = self.unit.closure.paths[1:]
        named = {path for path in paths if may_name_public_header(path.name)}
        candidates = named | {header.path for header in self.unit.headers}
        return {path for path in candidates if memo(is_whole_header, path, extensions, keep=True)}

    @cached_property
    def helpers(self) -> dict[str, Emitter]:
        """Small functions that emit on their caller's behalf, here or in an included header."""
        spelt_out, text = hint(self.profile.callbacks), self.file.text
        headers = (header.path for header in self.unit.headers if spelt_out.search(header.text))
        units = [self.unit_of(p) for p in headers if any(n in text for n in self.emitters_in(p))]
        functions = (function for unit in (*units, self.unit) for function in unit.functions)
        roles = {*self.profile.entry_points, *self.profile.regions, *self.profile.regions.values()}
        candidates = [function for function in functions if function.name not in roles]
        direct = {f.name: f for f in candidates if f.sites and _is_small(f)}
        wrappers = {f.name: f for f in candidates if f.words & direct.keys() and _is_small(f)}
        return {**wrappers, **direct}

    def emitters_in(self, path: Path) -> dict[str, dict[str, int]]:
        return self.workspace.memo(emitters_of, path, self.profile, self.flags, keep=True)


def _is_small(function: Emitter) -> bool:
    return len(function.function.body or ()) <= _MAX_HELPER_TOKENS

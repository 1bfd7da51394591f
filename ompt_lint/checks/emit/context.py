"""What the emit checks share about one file."""

import re
from collections.abc import Hashable, Iterable, Iterator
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
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.data import builtin
from ompt_lint.spec.declarations import Event, Param
from ompt_lint.spec.runtimes import RuntimeProfile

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
        self.meanings = builtin("meanings.yaml")
        self.unit = self.unit_of(subject.file.path)
        subject.report_stray_braces(variant.stray_brace for variant in self.unit.variants)
        self._emissions: dict[Emitter, list[Emission]] = {}
        self._read = cache(self.workspace.read)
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

    @cached_property
    def all_emissions(self) -> list[Emission]:
        functions = (*self.unit.functions, *self.unit.macro_bodies)
        return [each for function in functions for each in self.emissions(function)]

    @cached_property
    def own_emissions(self) -> list[Emission]:
        """Without those that a helper makes for its caller, and with no macro's definition."""
        return [e for e in self.all_emissions if not e.site.helper and not e.function.is_macro]

    @property
    def is_in_its_tree(self) -> bool:
        """Without its headers it may be an excerpt, whose callers and callees differ."""
        return bool(self.unit.headers)

    def line_of(self, token: Token) -> int:
        return self.file.position(token.offset)[0]

    def group_of(self, enumerator: str) -> Hashable:
        """Equal for the enumerators that are alternatives to each other."""
        known = self.interface.enumerators.get(enumerator)
        return _group_of(enumerator, known and known.enum)

    def constants(self, argument: Argument, enum: str) -> list[Token]:
        """The enumerators of `enum` that the argument can hold."""
        return [name for name in argument.names if name.text in self.interface.enums[enum].values]

    def same_event(self, name: str, event: Event) -> bool:
        """Also true of an alias, as master is of masked."""
        return name in self.interface.events and self.interface.events[name].id == event.id

    def declarations(self, name: str, paths: Iterable[Path]) -> Iterator[Condition]:
        """The condition of each declaration of an OMPT name in these files."""
        for path in (path for path in paths if self._read(path).has(name)):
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
        text, memo = self.file.text, self.workspace.memo
        paths = (header.path for header in self.unit.headers)
        headers = (path for path in paths if memo(_spells_callback, path, self.profile))
        units = [self.unit_of(p) for p in headers if any(n in text for n in self.emitters_in(p))]
        functions = (function for unit in (*units, self.unit) for function in unit.functions)
        routines, profile = builtin("routines.yaml")["routines"], self.profile
        whole = (name for name, each in profile.entry_points.items() if "may" not in routines[each])
        roles = {*whole, *profile.regions, *profile.regions.values()}
        candidates = [function for function in functions if function.name not in roles]
        direct = {f.name: f for f in candidates if f.sites and _is_small(f)}
        wrappers = {f.name: f for f in candidates if f.words & direct.keys() and _is_small(f)}
        return {**wrappers, **direct}

    def emitters_in(self, path: Path) -> dict[str, dict[str, int]]:
        return self.workspace.memo(emitters_of, path, self.profile, self.flags, keep=True)


@cache
def _group_of(enumerator: str, enum: str | None) -> Hashable:
    meanings = builtin("meanings.yaml")
    groups = (tuple(each) for each in meanings["flag_groups"] if enumerator in each)
    return next(groups, (enum, bool(re.fullmatch(meanings["wait_states"], enumerator))))


def _is_small(function: Emitter) -> bool:
    return len(function.function.body or ()) <= _MAX_HELPER_TOKENS


def _spells_callback(workspace: Workspace, path: Path, profile: RuntimeProfile) -> bool:
    return bool(hint(profile.callbacks).search(workspace.read(path).text))

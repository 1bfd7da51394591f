"""Code that compiles with OMPT on and breaks a build that has less of it."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import combinations
from operator import attrgetter
from pathlib import Path

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.languages import is_header
from ompt_lint.source.c.logic import (
    Assignment,
    Condition,
    atoms,
    conjunction,
    evaluate,
    parse_condition,
    satisfy,
    spelling,
)
from ompt_lint.source.c.names import declarators, is_declarator, is_member
from ompt_lint.source.c.preprocess.conditions import brace_surplus, code_of
from ompt_lint.source.c.preprocess.configurations import LITERALS, defining
from ompt_lint.source.c.preprocess.includes import Closure, c_files_beside, closure_of, includes_of
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.tokens import Token, indexes_of
from ompt_lint.source.calls import calls_in
from ompt_lint.source.file import mentions_ompt, ompt_words
from ompt_lint.source.identity import may_name_public_header
from ompt_lint.spec.runtimes import Build

_offset = attrgetter("offset")


@check("emit/stub-arity")
def stub_arity(context: RuntimeContext) -> Hits:
    by_name: dict[str, list[Macro]] = {}
    for macro in context.unit.macros:
        if any(map(mentions_ompt, (macro.name, *atoms(macro.condition)))):
            by_name.setdefault(macro.name, []).append(macro)
    for pair in (pair for macros in by_name.values() for pair in combinations(macros, 2)):
        stub, real = sorted(pair, key=lambda macro: len(macro.body))
        both = conjunction(stub.condition, real.condition)
        if _arities_clash(stub, real) and satisfy(both, {}) is None:
            yield context.hit(stub.name_token, expected=_head(real), found=_head(stub))


def _arities_clash(stub: Macro, real: Macro) -> bool:
    if stub.function_like != real.function_like:
        # An object-like macro with a body may name a function, which takes the arguments.
        return not (real if stub.function_like else stub).body or not stub.body
    if stub.variadic or real.variadic:
        return not stub.variadic or len(stub.params) - 1 > len(real.params)
    return len(stub.params) != len(real.params)


def _head(macro: Macro) -> str:
    params = ", ".join(macro.params).replace("__VA_ARGS__", "...")
    return f"{macro.name}({params})" if macro.function_like else macro.name


@check("emit/reduced-builds-compile")
def reduced_builds_compile(context: RuntimeContext) -> Hits:
    reported: set[int] = set()
    for build in context.profile.builds:
        if any(map(context.file.path.match, build.skips)):
            continue
        reduced = _ReducedBuild(context, build)
        names = sorted((*reduced.lost_globals(), *reduced.lost_locals()), key=_offset)
        faults = [(each, "is left out, but its partner is not,") for each in reduced.lost_braces()]
        faults += [(name, "is not declared") for name in names]
        for token, fault in faults if faults and reduced.compiles(context.file.path) else ():
            hit = context.hit(token, fault=fault, build=build.name)
            if hit.line not in reported:
                reported.add(hit.line)
                yield hit


def _within(tokens: list[Token], start: int, end: int) -> list[Token]:
    return tokens[bisect(tokens, start, key=_offset) : bisect(tokens, end, key=_offset)]


class _ReducedBuild:
    def __init__(self, context: RuntimeContext, build: Build) -> None:
        self._context = context
        self._build = build
        self._unit = context.unit
        self._workspace = context.workspace
        self._known: Assignment = {**LITERALS, **defining(build.macros)}
        self._known = {**self._switched_off(), **self._known}
        self._dead = {c for c in self._unit.conditions if not self._may_hold(c)}
        self._code = code_of(s for s in self._unit.segments if s.condition not in self._dead)
        self._stubs = self._stub_macros()

    def _switched_off(self) -> Assignment:
        """The macros that follow the build's own, as `#define TOOLS (OMPT_SUPPORT && X)` does."""
        tested = {atom.removeprefix("defined ") for c in self._unit.conditions for atom in atoms(c)}
        definitions: dict[str, list[Macro]] = {}
        for macro in self._unit.all_macros:
            if macro.name in tested:
                definitions.setdefault(macro.name, []).append(macro)
        off: dict[str, bool] = {}
        for name, macros in definitions.items():
            kept = [macro for macro in macros if self._may_hold(macro.condition)]
            follows = len(kept) < len(macros) or any(spelling(m.body) != "0" for m in kept)
            if follows and not any(self._may_hold(parse_condition(m.body)) for m in kept):
                off |= {name: False} if kept else defining({name: False})
        return off

    def compiles(self, path: Path, seen: frozenset[Path] = frozenset()) -> bool:
        """False for a header that the files beside it include only in the build's dead code."""
        if any(map(path.match, self._build.skips)):
            return False
        naming = c_files_beside(self._workspace, path, path.name) if is_header(path) else ()
        uses = [
            (file.path, include.condition)
            for file in naming
            for include in self._workspace.memo(includes_of, file.path, keep=True)
            if Path(include.name).name == path.name
        ]
        return not uses or any(
            self._may_hold(condition) and self.compiles(user, seen | {path})
            for user, condition in uses
            if user not in seen
        )

    def lost_braces(self) -> list[Token]:
        """A brace that goes with the OMPT code while its partner stays."""
        full = self._unit.variants[0]
        reduced = {**full.configuration, **self._known}
        surplus = self._unit.brace_surplus
        kept = [c for c, count in surplus.items() if count and evaluate(c, reduced, False)]
        undecided = (c for c in kept if evaluate(c, self._known) is None)
        if full.stray_brace or any(mentions_ompt(atom) for c in undecided for atom in atoms(c)):
            return []
        if not (total := sum(surplus[condition] for condition in kept)):
            return []
        return [
            token
            for segment in self._unit.segments
            if surplus[segment.condition] * total < 0 and segment.condition in self._dead
            if brace_surplus([segment])[segment.condition]
            for token in segment.tokens
            if token.text == ("{" if total < 0 else "}")
        ][:1]

    def lost_globals(self) -> Iterator[Token]:
        dirs = self._context.flags.include_dirs
        reached = closure_of(self._workspace, self._unit.file.path, dirs, self._known)
        names = filter(str.isidentifier, ompt_words({token.text for token in self._code}))
        lost = {name for name in names if self._is_lost(name, reached)}
        tokens = self._surviving(self._code) if lost else []
        return (token for token in tokens if token.text in lost)

    def lost_locals(self) -> Iterator[Token]:
        """Variables that a function declares only in OMPT code and uses outside it."""
        dropped: list[Token] = []
        so_far: list[Token] = []
        for segment in self._unit.segments:
            so_far += segment.tokens
            if segment.condition in self._dead:
                indexes = range(len(so_far) - len(segment.tokens), len(so_far))
                dropped += [so_far[index] for index in declarators(so_far, indexes)]
        spans = {
            (function.function.name.offset, body[-1].end)
            for function in self._unit.functions
            if (body := function.function.body) and not function.function.is_member
        }
        for start, end in spans:
            names = {name.text for name in _within(dropped, start, end)}
            tokens = _within(self._code, start, end) if names else []
            tokens = self._surviving(tokens) if indexes_of(tokens, names) else []
            uses = [index for index in indexes_of(tokens, names) if not is_member(tokens, index)]
            names -= {tokens[index].text for index in uses if is_declarator(tokens, index)}
            lost = (tokens[index] for index in uses if tokens[index].text in names)
            yield from (token for token in lost if not self._is_global(token.text))

    def _may_hold(self, condition: Condition) -> bool:
        return evaluate(condition, self._known) is not False

    def _stub_macros(self) -> set[str]:
        ours = ompt_words({macro.name for macro in self._unit.all_macros})
        return {
            macro.name
            for macro in self._unit.all_macros
            if macro.name in ours
            and macro.function_like
            and self._may_hold(macro.condition)
            and not any(token.text in macro.params for token in macro.body)
        }

    def _surviving(self, tokens: list[Token]) -> list[Token]:
        """Without the arguments that a stub macro throws away."""
        kept: list[Token] = []
        done = 0
        for call in sorted(calls_in(tokens, self._stubs), key=attrgetter("start")):
            kept += tokens[done : call.start + 1]
            done = max(done, call.end)
        return kept + tokens[done:]

    def _is_lost(self, name: str, reached: Closure) -> bool:
        if self._declarations(name, reached, surviving=True):
            return False
        if self._declarations(name, self._unit.closure, surviving=False):
            return True
        return name in self._build.lacks and bool(self._dead)

    def _declarations(self, name: str, closure: Closure, surviving: bool) -> bool:
        if name in self._context.interface.names:
            is_found = not self._context.public_headers.isdisjoint(closure.paths)
            if is_found or any(may_name_public_header(each.name) for each in closure.missing):
                return True
        conditions = self._context.declarations(name, closure.paths)
        return any(not surviving or self._may_hold(condition) for condition in conditions)

    def _is_global(self, name: str) -> bool:
        declarations = (item for variant in self._unit.variants for item in variant.declarations)
        if any(token.text == name for item in declarations for token in item.tokens):
            return True
        texts = (self._workspace.read(path).text for path in self._unit.closure.paths)
        external = re.compile(rf"extern\b[^;(]*\b{name}\b|define\s+{name}\b")
        return any(name in text and external.search(text) for text in texts)

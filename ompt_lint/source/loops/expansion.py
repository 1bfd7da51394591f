"""The configurations of a file that hold loop directives, and the macros to expand in them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.languages import language_of
from ompt_lint.source.c.logic import atoms
from ompt_lint.source.c.preprocess.conditions import Segment
from ompt_lint.source.c.preprocess.configurations import LITERALS, compiled, defining, is_live
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.preprocess.source import Preprocessed
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.file import SourceFile
from ompt_lint.source.workspace import Flags, Workspace

_WORD = re.compile(r"[A-Za-z_]\w*")


@dataclass(frozen=True)
class Expansion:
    """`macros` hold on entry to the file; only the names in `expandable` have a sure meaning."""

    segments: Sequence[Segment]
    configurations: list[list[Token]]
    macros: list[Macro]
    expandable: frozenset[str]
    unexpandable: frozenset[str]
    has_unread_headers: bool

    def may_be_macro(self, name: str) -> bool:
        return name in self.unexpandable or (self.has_unread_headers and name.isupper())

    def may_be_clause(self, written: str) -> bool:
        """Clauses are in lower case, so the build may well define this with -D or a header."""
        return written.isupper() or written in self.unexpandable or written in self.expandable

    def varies_within(self, start: int, end: int) -> bool:
        """Whether code up to `end` is under a test that the code at `start` is not under."""
        first, last = (
            max(bisect_right(self.segments, at, key=lambda part: part.tokens[0].offset) - 1, 0)
            for at in (start, end)
        )
        settled = {*atoms(self.segments[first].condition), *LITERALS, *_OPENMP}
        spanned = self.segments[first : last + 1]
        return any(not settled.issuperset(atoms(part.condition)) for part in spanned)


_OPENMP = defining({"_OPENMP": True})


def expansion_of(
    file: SourceFile, workspace: Workspace, flags: Flags, matters: Callable[[Token], bool]
) -> Expansion:
    """Every token that `matters` is in some configuration, unless it is under `#if 0`."""
    includer = _includer(file, workspace) if file.path.suffix in (".inc", ".def") else None
    source = Preprocessed(workspace, file.path, flags, includer=includer)
    live = list(filter(is_live, source.segments))
    wanted = [part.condition for part in live if any(map(matters, part.tokens))]
    choices = source.choose(lambda part: is_live(part) and any(map(matters, part.tokens)), _OPENMP)
    outside: dict[str, Macro] = {}
    unsure: set[str] = set()
    for macro in source.header_macros:
        if outside.setdefault(macro.name, macro).directive.text != macro.directive.text:
            unsure.add(macro.name)
    outside.update((macro.name, macro) for macro in source.given_macros)
    unsure.difference_update(macro.name for macro in source.given_macros)
    names = {*outside, *(macro.name for macro in source.macros)}
    # Tests are covered without regard to values: `#if N > 0` is entered even where N is 0.
    tests = {atom for condition in wanted for atom in atoms(condition)}
    for test in tests:
        if not test.startswith("defined "):
            unsure.update(names.intersection(_WORD.findall(test)))
    return Expansion(
        live,
        [compiled(live, choice) for choice in choices],
        list(outside.values()),
        frozenset(names - unsure),
        frozenset(unsure),
        bool(source.closure.missing) or (file.language == "header" and not includer),
    )


def _includer(fragment: SourceFile, workspace: Workspace) -> Path | None:
    """A fragment's macros come from the file that includes it; the first one beside it will do."""
    folder = fragment.path.parent
    names = (name for name in workspace.entries(folder) if language_of(Path(name)) in ("c", "c++"))
    for neighbour in filter(None, (workspace.find(folder / name) for name in names)):
        if f'"{fragment.path.name}"' in neighbour.text:
            return neighbour.path
    return None

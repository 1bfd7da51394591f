"""The configurations of a file that hold loop directives, and the macros to expand in them."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from ompt_lint.languages import is_header
from ompt_lint.source.c.logic import atoms
from ompt_lint.source.c.preprocess.conditions import index_at
from ompt_lint.source.c.preprocess.configurations import LITERALS, compiled, defining, is_live
from ompt_lint.source.c.preprocess.includes import c_files_beside
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.c.preprocess.source import Preprocessed
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops.tree import Place
from ompt_lint.source.workspace import Flags, Workspace

_OPENMP = defining({"_OPENMP": True})


class Expansion(Preprocessed):
    """Every token that `matters` is in one of the `configurations`, unless it is under `#if 0`.

    `outer_macros` hold on entry to the file. Only the names in `expandable` have a sure meaning.
    """

    def __init__(
        self, file: SourceFile, workspace: Workspace, flags: Flags, matters: Callable[[Token], bool]
    ) -> None:
        includer = _includer(file, workspace) if file.path.suffix in (".inc", ".def") else None
        super().__init__(workspace, file.path, flags, includer=includer)
        self._live = list(filter(is_live, self.segments))
        self._lacks_headers = self.closure.missing or (is_header(file.path) and not includer)
        wanted = {part.condition for part in self._live if any(map(matters, part.tokens))}
        choices = self.choose(lambda part: part.condition in wanted, _OPENMP)
        self.configurations = [compiled(self._live, choice) for choice in choices]
        given = {macro.name for macro in self.given_macros}
        from_headers = [macro for macro in self.header_macros if macro.name not in given]
        self.outer_macros = [*from_headers, *self.given_macros]
        names = {macro.name for macro in (*self.outer_macros, *self.macros)}
        # Tests are covered without regard to values: `#if N > 0` is entered even where N is 0.
        tests = {atom for each in wanted for atom in atoms(each) if not atom.startswith("defined ")}
        self.unexpandable = names.intersection(" ".join(tests).split()) | ambiguous(from_headers)
        self.expandable = names - self.unexpandable

    def may_be_macro(self, name: str) -> bool:
        return name in self.unexpandable or bool(self._lacks_headers and name.isupper())

    def may_be_clause(self, written: str) -> bool:
        """Clauses are in lower case, so the build may well define this with -D or a header."""
        return written.isupper() or written in self.unexpandable or written in self.expandable

    def varies_up_to(self, end: int, place: Place) -> bool:
        """Whether code up to `end` is under a test that `place` is not under."""
        start = self.file.offset(place.line, place.column)
        first, last = (index_at(self._live, offset) for offset in (start, end))
        settled = {*atoms(self._live[first].condition), *LITERALS, *_OPENMP}
        spanned = self._live[first : last + 1]
        return any(not settled.issuperset(atoms(part.condition)) for part in spanned)


def ambiguous(macros: Iterable[Macro]) -> set[str]:
    """The names that have more than one definition."""
    counts = Counter(name for name, _ in {(macro.name, macro.directive.text) for macro in macros})
    return {name for name, count in counts.items() if count > 1}


def _includer(fragment: SourceFile, workspace: Workspace) -> Path | None:
    """A fragment's macros come from the file that includes it; the first one beside it will do."""
    files = c_files_beside(workspace, fragment.path, f'"{fragment.path.name}"')
    return next((file.path for file in files if file.language != "header"), None)

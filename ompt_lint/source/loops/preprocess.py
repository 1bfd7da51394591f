"""The configurations of a file that hold loop directives, and the macros to expand in them."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.languages import language_of
from ompt_lint.source.conditions import LITERALS, Segment, compiled, covering, defining
from ompt_lint.source.file import SourceFile
from ompt_lint.source.includes import closure_of, macros_of
from ompt_lint.source.logic import atoms, evaluate
from ompt_lint.source.macros import Macro
from ompt_lint.source.tokens import Token
from ompt_lint.source.workspace import Flags, Workspace

_WORD = re.compile(r"[A-Za-z_]\w*")


@dataclass(frozen=True)
class Preprocessed:
    """`macros` hold on entry to the file; only the names in `expandable` have a sure meaning."""

    segments: Sequence[Segment]
    configurations: list[list[Token]]
    macros: list[Macro]
    expandable: frozenset[str]
    unexpandable: frozenset[str]
    has_unread_headers: bool

    def may_be_macro(self, name: str) -> bool:
        return name in self.unexpandable or (self.has_unread_headers and name.isupper())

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


def preprocess(
    file: SourceFile,
    workspace: Workspace,
    flags: Flags,
    segments: Sequence[Segment],
    matters: Callable[[Token], bool],
) -> Preprocessed:
    """Every token that `matters` is in some configuration, unless it is under `#if 0`."""
    defines = [define.partition("=") for define in flags.defines]
    given = {**_OPENMP, **defining({name: True for name, _, _ in defines})}
    given |= {name: False for name, _, value in defines if value == "0"}
    live = [part for part in segments if evaluate(part.condition, LITERALS) is not False]
    wanted = [part.condition for part in live if any(map(matters, part.tokens))]
    configurations = [compiled(live, choice) for choice in covering(wanted, given)]

    outside: dict[str, Macro] = {}
    unsure: set[str] = set()
    headers, has_unread_headers = _header_macros(file, workspace, flags)
    for macro in headers:
        if outside.setdefault(macro.name, macro).directive.text != macro.directive.text:
            unsure.add(macro.name)
    for name, equals, value in defines:
        line = Token("directive", f"#define {name} {value if equals else 1}", 0)
        if defined := Macro.defined_by(line):
            outside[defined.name] = defined
            unsure.discard(defined.name)
    names = {*outside, *_defined_in(live)}
    # Tests are covered without regard to values: `#if N > 0` is entered even where N is 0.
    tests = {atom for condition in wanted for atom in atoms(condition)}
    for test in tests:
        if not test.startswith("defined "):
            unsure.update(names.intersection(_WORD.findall(test)))
    return Preprocessed(
        live,
        configurations,
        list(outside.values()),
        frozenset(names - unsure),
        frozenset(unsure),
        has_unread_headers,
    )


def _defined_in(segments: Sequence[Segment]) -> Iterator[str]:
    for segment in segments:
        for token in segment.tokens:
            if token.kind == "directive" and (macro := Macro.defined_by(token)):
                yield macro.name


def _header_macros(
    file: SourceFile, workspace: Workspace, flags: Flags
) -> tuple[list[Macro], bool]:
    is_fragment = file.path.suffix in (".inc", ".def")
    includer = _includer(file, workspace) if is_fragment else None
    try:
        closure = closure_of(workspace, includer or file.path, flags.include_dirs)
        paths = (path for path in closure.paths if path != file.path)
        macros = [macro for path in paths for macro in workspace.memo(macros_of, path)]
    except InputError:  # A broken header is reported where it is checked; here it is just unread.
        return [], True
    return macros, bool(closure.missing) or (file.language == "header" and not includer)


def _includer(fragment: SourceFile, workspace: Workspace) -> Path | None:
    """A fragment's macros come from the file that includes it; the first one beside it will do."""
    folder = fragment.path.parent
    names = (name for name in workspace.entries(folder) if language_of(Path(name)) in ("c", "c++"))
    for neighbour in filter(None, (workspace.find(folder / name) for name in names)):
        if f'"{fragment.path.name}"' in neighbour.text:
            return neighbour.path
    return None

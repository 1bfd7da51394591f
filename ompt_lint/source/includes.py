"""Follows #include lines through an unconfigured tree."""

import os.path
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ompt_lint.languages import C_FAMILY, language_of
from ompt_lint.source.conditions import segments_of
from ompt_lint.source.file import SourceFile, mentions_ompt
from ompt_lint.source.logic import ALWAYS, Assignment, Condition, evaluate
from ompt_lint.source.macros import Macro
from ompt_lint.source.workspace import Workspace

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]')
_TEMPLATE_SUFFIXES = ("", ".var", ".cmake", ".in")
_PARENTS_SEARCHED = 4


class Include(NamedTuple):
    name: str
    quoted: bool
    condition: Condition


class Closure(NamedTuple):
    """A file, then the headers that it reaches; and the includes that were not found."""

    paths: tuple[Path, ...]
    missing: tuple[Include, ...]


def includes_of(workspace: Workspace, path: Path) -> list[Include]:
    text = workspace.read(path).text
    if not mentions_ompt(text):  # Its conditions cannot matter to us, so it is not tokenized.
        return [
            Include(match[2], match[1] == '"', ALWAYS)
            for match in _INCLUDE.finditer(text)
            if not text[text.rfind("\n", 0, match.start()) + 1 : match.start()].strip()
        ]
    return [
        Include(match[2], match[1] == '"', segment.condition)
        for segment in workspace.memo(segments_of, path)
        for token in segment.tokens
        if token.kind == "directive" and (match := _INCLUDE.match(token.text))
    ]


def macros_of(workspace: Workspace, path: Path) -> list[Macro]:
    return [
        macro
        for segment in workspace.memo(segments_of, path)
        for token in segment.tokens
        if token.kind == "directive" and (macro := Macro.defined_by(token, segment.condition))
    ]


def closure_of(
    workspace: Workspace,
    path: Path,
    include_dirs: tuple[Path, ...],
    known: Assignment | None = None,
) -> Closure:
    """Leaves out the includes that `known` rules out."""
    paths = [path]
    missing = []
    for current in paths:
        for include in workspace.memo(includes_of, current, keep=True):
            if known and evaluate(include.condition, known) is False:
                continue
            found = workspace.memo(locate, current.parent, include.name, include_dirs)
            if found is None:
                missing.append(include)
            elif found not in paths:
                paths.append(found)
    return Closure(tuple(paths), tuple(missing))


def locate(
    workspace: Workspace, folder: Path, name: str, include_dirs: tuple[Path, ...]
) -> Path | None:
    """With no build flags to go by, also tries nearby parents and their include/ folders."""
    for candidate in _search_path(folder, include_dirs):
        target = os.path.normpath(f"{candidate}/{name}" if name[0] != "/" else name)
        for path in (target + suffix for suffix in _TEMPLATE_SUFFIXES):
            if workspace.exists(path) and workspace.find(Path(path)):
                return Path(path)
    return None


@cache
def _search_path(folder: Path, include_dirs: tuple[Path, ...]) -> list[Path]:
    folders = [folder, *include_dirs, folder / "include"]
    for parent in list(folder.parents)[:_PARENTS_SEARCHED]:
        if len(parent.parts) > 2:  # Not / or /usr: the machine's headers are not the tree's.
            folders += [parent, parent / "include"]
    return folders


def c_files_beside(workspace: Workspace, path: Path) -> list[SourceFile]:
    others = (path.parent / name for name in workspace.entries(path.parent) if name != path.name)
    files = (workspace.find(other) for other in others if language_of(other) in C_FAMILY)
    return [file for file in files if file]

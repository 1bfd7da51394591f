"""Follows #include lines through an unconfigured tree."""

import os.path
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct

from ompt_lint.errors import InputError
from ompt_lint.languages import is_header
from ompt_lint.source.c.logic import ALWAYS, Assignment, Condition, evaluate
from ompt_lint.source.c.preprocess.conditions import Segment, outline_of, segments_of
from ompt_lint.source.c.preprocess.macros import Macro
from ompt_lint.source.file import SourceFile
from ompt_lint.source.project import c_files_in, project_files
from ompt_lint.source.workspace import Workspace

_INCLUDE = re.compile(r'#[ \t]*include[ \t]*([<"])([^>"\n]+)[>"]')
_IF = re.compile(r"#\s*if")
_BLANK = re.compile(r"\s*(/\*.*\*/\s*)?")
_TEMPLATE_SUFFIXES = ("", ".var", ".cmake", ".in")
_PARENTS_SEARCHED = 4


class Include(Struct, frozen=True):
    name: str
    quoted: bool
    condition: Condition


class Closure(Struct, frozen=True):
    """A file, then the headers that it reaches; and the includes that were not found."""

    paths: tuple[Path, ...]
    missing: tuple[Include, ...]


def includes_of(workspace: Workspace, path: Path) -> list[Include]:
    file = workspace.read(path)
    text = file.code if file.mentions_ompt else file.text
    lines = [
        match
        for match in _INCLUDE.finditer(text)
        if _BLANK.fullmatch(text, text.rfind("\n", 0, match.start()) + 1, match.start())
    ]
    # Conditions matter only around OMPT code, and a broken file is reported by its own check.
    with suppress(InputError):
        if lines and file.mentions_ompt and _IF.search(text, 0, lines[-1].start()):
            return [
                Include(match[2], match[1] == '"', segment.condition)
                for segment in workspace.memo(outline_of, path)
                for token in segment.directives
                if (match := _INCLUDE.match(token.text))
            ]
    return [Include(match[2], match[1] == '"', ALWAYS) for match in lines]


def macros_of(workspace: Workspace, path: Path) -> list[Macro]:
    return _macros(workspace.memo(segments_of, path))


def header_macros_of(workspace: Workspace, path: Path) -> list[Macro]:
    """A broken header is reported where it is checked; its includers just lack its macros."""
    try:
        return _macros(workspace.memo(outline_of, path))
    except InputError:
        return []


def _macros(segments: list[Segment]) -> list[Macro]:
    defined = (Macro.defined_by(line, s.condition) for s in segments for line in s.directives)
    return list(filter(None, defined))


def closure_of(
    workspace: Workspace,
    path: Path,
    include_dirs: tuple[Path, ...],
    known: Assignment | None = None,
    searches_project: bool = False,
) -> Closure:
    """Leaves out the includes that `known` rules out."""
    paths, missing = [path], []
    seen = {path}
    for current in paths:
        for include, found in workspace.memo(_located, current, include_dirs):
            if known and evaluate(include.condition, known) is False:
                continue
            if found is None and searches_project and include.quoted:
                found = workspace.memo(_only_one_in_project, path.parent, include.name)
            if found is None:
                missing.append(include)
            elif found not in seen:
                seen.add(found)
                paths.append(found)
    return Closure(tuple(paths), tuple(missing))


def _located(
    workspace: Workspace, path: Path, dirs: tuple[Path, ...]
) -> list[tuple[Include, Path | None]]:
    folder, includes = path.parent, workspace.memo(includes_of, path, keep=is_header(path))
    return [(each, workspace.memo(locate, folder, each.name, dirs)) for each in includes]


def locate(
    workspace: Workspace, folder: Path, name: str, include_dirs: tuple[Path, ...]
) -> Path | None:
    """With no build flags to go by, also tries nearby parents and their include/ folders."""
    inner, _, stem = name.rpartition("/")
    places = _search_path(folder, include_dirs)
    if "/" in name:
        places = tuple(
            os.path.normpath(f"{inner}/" if name[0] == "/" else f"{p}/{inner}") for p in places
        )
    names = tuple(stem + suffix for suffix in _TEMPLATE_SUFFIXES)
    found = workspace.found(places, names) if stem else []
    return next(filter(workspace.find, map(Path, found)), None)


def _only_one_in_project(workspace: Workspace, folder: Path, name: str) -> Path | None:
    files, ending = project_files(workspace, folder), f"/{name}"
    found = [path for path in files if str(path).endswith(ending)]
    return found[0] if len(found) == 1 and workspace.find(found[0]) else None


@cache
def _search_path(folder: Path, include_dirs: tuple[Path, ...]) -> tuple[str, ...]:
    folders = [folder, *include_dirs, folder / "include"]
    for parent in list(folder.parents)[:_PARENTS_SEARCHED]:
        if len(parent.parts) > 2:  # Not / or /usr: the machine's headers are not the tree's.
            folders += [parent, parent / "include"]
    return tuple(dict.fromkeys(map(os.path.normpath, folders)))


def c_files_beside(workspace: Workspace, path: Path, having: str = "") -> list[SourceFile]:
    files = (workspace.find(other) for other in c_files_in(workspace, path.parent) if other != path)
    return [file for file in files if file and having in file.text]

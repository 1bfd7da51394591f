"""The project around a file: where the rest of a tool may lie when no build says so."""

import os.path
from collections.abc import Callable, Iterator
from pathlib import Path

from ompt_lint.languages import C_FAMILY, language_of_name
from ompt_lint.source.workspace import Workspace

MAX_PROJECT_FILES = 3000
_MAX_LEVELS = 8
BUILD_FILES = ("CMakeLists.txt", "configure", "configure.ac", "Makefile", "meson.build")
_PARTS_OF_A_PROJECT = frozenset({"src", "source", "sources", "include", "inc", "lib"})


def project_root(workspace: Workspace, folder: Path) -> Path:
    """The git checkout; failing that, the top folder with a build file or above a src/."""
    root = folder
    for place in [folder, *folder.parents][:_MAX_LEVELS]:
        if not workspace.admits(place):
            break
        if workspace.exists(place / ".git"):
            return place
        if len(place.parts) <= 2:  # Not / or /usr: the machine is no project.
            break
        has_build = any(workspace.exists(place / name) for name in BUILD_FILES)
        if has_build or (place == folder.parent and workspace.exists(place / "include")):
            root = place
        if (
            place.name in _PARTS_OF_A_PROJECT
            and len(place.parts) > 3
            and workspace.admits(place.parent)
        ):
            root = place.parent
    return root


def project_rings(workspace: Workspace, folder: Path) -> list[list[Path]]:
    """The project's C and C++ files: those under `folder`, then those under each folder above.

    It stops short of the folder that would take it over the limit.
    """
    root = workspace.memo(project_root, folder)
    rings: list[list[Path]] = []
    inner = None
    for place in (each for each in (folder, *folder.parents) if each.is_relative_to(root)):
        files = workspace.memo(_files_under, place, inner)
        if files is None or sum(map(len, [*rings, files])) > MAX_PROJECT_FILES:
            break
        rings.append(files)
        inner = place
    return rings or [c_files_in(workspace, folder)]


def project_files(workspace: Workspace, folder: Path) -> list[Path]:
    return [path for ring in workspace.memo(project_rings, folder) for path in ring]


def files_naming(workspace: Workspace, path: Path, *words: str) -> Iterator[list[Path]]:
    """The project's other files that have one of the words in their code, nearest first."""
    for ring in range(len(workspace.memo(project_rings, path.parent))):
        naming = workspace.memo(_naming_in_ring, path.parent, ring, words)
        yield [other for other in naming if other != path]


def _naming_in_ring(
    workspace: Workspace, folder: Path, ring: int, words: tuple[str, ...]
) -> list[Path]:
    files = filter(None, map(workspace.find, workspace.memo(project_rings, folder)[ring]))
    return [f.path for f in files if any(f.has(word) and word in f.code for word in words)]


def c_files_in(workspace: Workspace, folder: Path) -> list[Path]:
    names = (name for name, is_folder in workspace.sources(folder).items() if not is_folder)
    return [folder / name for name in names if language_of_name(name) in C_FAMILY]


def is_source_folder(folder: Path, exists: Callable[[str], bool] = os.path.exists) -> bool:
    """Not hidden, a CMake build tree or a Python environment: those hold others' files."""
    is_build = exists(f"{folder}/CMakeCache.txt") and not exists(f"{folder}/CMakeLists.txt")
    return not (folder.name.startswith(".") or is_build or exists(f"{folder}/pyvenv.cfg"))


def _files_under(workspace: Workspace, folder: Path, skipped: Path | None) -> list[Path] | None:
    files = workspace.memo(c_files_in, folder)
    inner = (folder / name for name, is_folder in workspace.sources(folder).items() if is_folder)
    for each in inner:
        if each == skipped or not is_source_folder(each, workspace.exists):
            continue
        below = workspace.memo(_files_under, each, None)
        if below is None or len(files := files + below) > MAX_PROJECT_FILES:
            return None
    return files

"""The tree around a path that the user names."""

from collections.abc import Iterable
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.source.bounds import (
    LEADS_OUTSIDE,
    Bounds,
    checkouts_of,
    folders_below_home,
    real_path,
)
from ompt_lint.source.project import BUILD_FILES, project_root
from ompt_lint.source.workspace import Workspace
from ompt_lint.spec.data import builtin


def tree_of(folder: Path) -> Path:
    """The checkout of a real folder; failing that, the widest folder that looks like a project."""
    if checkout := _checkout(folder):
        return checkout
    marks = [*BUILD_FILES, *builtin("profiles/trees.yaml")["landmarks"]]
    folders = (place for place in reversed(folders_below_home(folder)) if len(place.parts) > 2)
    return next((top for top in folders if any((top / name).exists() for name in marks)), folder)


def _project_of(folder: Path) -> Path:
    """Without a checkout, it may be wider than the tree: the folder above src/ is a guess."""
    widest = Bounds(frozenset(folders_below_home(folder)[-1:]))
    return _checkout(folder) or project_root(Workspace(bounds=widest), folder)


def _checkout(folder: Path) -> Path | None:
    """A submodule, whose .git is a file, belongs to the checkout around it."""
    if checkouts := checkouts_of(folder):
        return next((each for each in checkouts if (each / ".git").is_dir()), checkouts[-1])
    name = builtin("profiles/trees.yaml")["configuration"]
    return next((p for p in reversed(folders_below_home(folder)) if (p / name).exists()), None)


def is_planted_link(path: Path) -> bool:
    """A link in a checkout is the checkout's, even if the user names it, as a hook does."""
    checkout = _checkout(real_path(path.parent)) if path.is_symlink() else None
    return checkout is not None and not Bounds(frozenset([checkout])).holds(path)


def refuse_planted_link(path: Path) -> None:
    if is_planted_link(path):
        raise InputError(LEADS_OUTSIDE, path)


def bounds_around(paths: Iterable[Path], granted: Iterable[Path] = ()) -> Bounds:
    folders = set()
    for path in paths:
        folders.add(real_path(path if path.is_dir() else path.parent))
        if path.is_symlink() and path.is_file() and not is_planted_link(path):
            folders.add(real_path(path).parent)
    trees, projects = frozenset(map(tree_of, folders)), frozenset(map(_project_of, folders))
    return Bounds(trees, projects, frozenset(granted))

"""Finds the links by which a checkout could send our writes elsewhere."""

import os
from collections.abc import Iterable
from pathlib import Path

# A folder that has one of these is taken for the top of a checkout.
_MARKS = (".git", "ompt-lint.toml")
_MOST_LINKS = 40


def escaping_link(path: Path, trees: Iterable[Path] = ()) -> Path | None:
    """The first link on the way to `path` that leads out of the checkout or tree that holds it.

    Outside these, a link to a folder is the user's own. `path` itself, if it is a link, must stay
    under its folder or the current one, since an unpacked archive bears no mark.
    """
    tops = [tree.resolve() for tree in trees if tree.is_dir()]
    place, pending = Path.cwd(), list(path.parts)
    for _ in range(_MOST_LINKS):
        while pending and not (place / pending[0]).is_symlink():
            place = Path(os.path.normpath(place / pending.pop(0)))
        if not pending:
            break
        link = place / pending.pop(0)
        bounds = [*(top for top in tops if place.is_relative_to(top)), *_checkouts(place)]
        if not bounds and not pending:
            bounds = [Path.cwd() if place.is_relative_to(Path.cwd()) else place]
        target = Path(os.path.realpath(link))
        if bounds and not any(map(target.is_relative_to, bounds)):
            return link
        pending[:0] = link.readlink().parts
    return None


def _checkouts(folder: Path) -> list[Path]:
    """The nearest repository, or else the nearest configured project."""
    for mark in _MARKS:
        for top in (folder, *folder.parents):
            if os.path.lexists(top / mark):
                return [top]
    return []

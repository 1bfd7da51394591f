"""Which files a run may touch. A checked tree is not trusted, so it cannot point outside itself."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ompt_lint.spec.data import builtin

OUTSIDE = "it lies outside the checked tree"
LEADS_OUTSIDE = "is a link that leads out of its tree; to use that file, name it by its own path"


@dataclass(frozen=True)
class Bounds:
    """Real folders: the checked `trees`, the `projects` that they seem to be part of, and those
    that the user has `granted`."""

    trees: frozenset[Path] = frozenset()
    projects: frozenset[Path] = frozenset()
    granted: frozenset[Path] = frozenset()

    def holds(self, path: Path | str) -> bool:
        """Whether a file is the trees' own, and so may be shown and fixed."""
        return _is_under(os.path.realpath(path), _prefixes(self.trees))

    def admits(self, path: str) -> bool:
        """Whether a file or folder may be read, for what it tells about another."""
        real = self._real(path)
        if _is_under(real, self._checked) or _is_under(real, self._granted):
            return True
        # A granted folder may be made of links, as a package manager's views are.
        written = os.path.normpath(path)
        if _is_under(written, self._granted) and not _is_under(written, self._checked):
            return True
        profile = builtin("profiles/trees.yaml")
        is_inherited = real.rpartition("/")[2] in profile["inherited"]
        return is_inherited or bool(re.match(profile["system_headers"], real))

    def _real(self, path: str) -> str:
        """As os.path.realpath, which would look at each folder again for each file."""
        folder, _, name = path.rpartition("/")
        if not folder or name in ("", ".", "..") or os.path.islink(path):  # noqa: PTH114
            return os.path.realpath(path)
        if folder not in self._real_folders:
            self._real_folders[folder] = os.path.realpath(folder)
        return f"{self._real_folders[folder]}/{name}"

    @cached_property
    def _real_folders(self) -> dict[str, str]:
        return {}

    @cached_property
    def _checked(self) -> tuple[str, ...]:
        return _prefixes(self.trees | self.projects)

    @cached_property
    def _granted(self) -> tuple[str, ...]:
        return _prefixes(self.granted)


def real_path(path: Path) -> Path:
    """Path.resolve raises on a loop of links."""
    return Path(os.path.realpath(path))


def _prefixes(folders: Iterable[Path]) -> tuple[str, ...]:
    return tuple(str(folder).rstrip("/") + "/" for folder in folders)


def _is_under(path: str, prefixes: tuple[str, ...]) -> bool:
    """Not in .git, which is no part of what was committed, and may hold a token."""
    path += "/"
    if "/.git/" in path:
        return any(
            path.startswith(each) and "/.git/" not in path[len(each) - 1 :] for each in prefixes
        )
    return path.startswith(prefixes)


def folders_below_home(folder: Path) -> list[Path]:
    """A folder and those above it, short of the home folder and of /, which are no projects."""
    home = os.path.realpath(os.path.expanduser("~")) + "/"  # noqa: PTH111 - Path's may raise.
    return [each for each in (folder, *folder.parents) if not home.startswith(_prefixes([each]))]


def checkouts_of(folder: Path) -> list[Path]:
    """The git checkouts that hold a folder, innermost first."""
    return [place for place in folders_below_home(folder) if (place / ".git").exists()]

"""Finds the source files under the paths that the user named."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ompt_lint.findings.finding import Unchecked
from ompt_lint.languages import language_of
from ompt_lint.source.project import is_source_folder


@dataclass
class Discovery:
    """`files` maps each absolute path to the way the user would write it."""

    files: dict[Path, str] = field(default_factory=dict)
    unchecked: list[Unchecked] = field(default_factory=list)
    foreign: list[str] = field(default_factory=list)


def absolute(path: Path) -> Path:
    """Links among the folders are resolved; the file keeps its name, which gives its language."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def discover(paths: Iterable[Path]) -> Discovery:
    found = Discovery()

    def unreadable(error: OSError) -> None:
        found.unchecked.append(Unchecked(error.filename, f"cannot be read: {error.strerror}"))

    for path in paths:
        if path.is_dir():
            for top, folders, names in os.walk(path, onerror=unreadable):
                folder, real = Path(top), Path(top).resolve()
                folders[:] = sorted(name for name in folders if is_source_folder(folder / name))
                for name in sorted(names):
                    if not name.startswith(".") and language_of(Path(name)):
                        found.files.setdefault(real / name, str(folder / name))
        elif not os.path.lexists(path):
            found.unchecked.append(Unchecked(str(path), "no such file or folder"))
        elif language_of(path):
            found.files.setdefault(absolute(path), str(path))
        else:
            found.foreign.append(str(path))
    return found

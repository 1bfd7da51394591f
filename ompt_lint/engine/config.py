"""Settings from the caller and from the project's configuration file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from ompt_lint.errors import InputError
from ompt_lint.findings.finding import Severity
from ompt_lint.paths import as_paths
from ompt_lint.source.bounds import LEADS_OUTSIDE, Bounds, folders_below_home
from ompt_lint.source.file import SourceFile
from ompt_lint.source.trees import tree_of
from ompt_lint.spec.data import builtin, first_violation

_TABLE = re.compile(r"""^[ \t\[]*tool\s*\.\s*["']?ompt[-_]lint\b""", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `check`. `select`, `version`, `build`, `baseline` and `fail_on` replace the
    configuration's; the other lists add to it. `config` is used instead of the nearest file."""

    version: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    build: Path | None = None
    rule_dirs: tuple[Path, ...] = ()
    baseline: Path | None = None
    fail_on: Severity | None = None
    config: Path | None = None
    cache: bool = True
    jobs: int | None = None

    def __post_init__(self) -> None:
        """Takes a string for a path, and one value for a list of them."""
        for name, value in vars(self).items():
            if name in ("include_dirs", "rule_dirs"):
                value = tuple(as_paths(value))
            elif name in ("select", "ignore", "defines"):
                value = (value,) if isinstance(value, str) else tuple(value)
            elif name in ("build", "baseline", "config") and value is not None:
                value = Path(value)
            object.__setattr__(self, name, value)


class Config(NamedTuple):
    """A validated configuration file. Without a `path` it is empty.

    Its paths must stay within `bounds`, unless it is the user's own and has none.
    """

    path: Path | None = None
    values: Mapping[str, Any] = {}
    text: str = ""
    bounds: Bounds | None = None

    def paths(self, key: str) -> tuple[Path, ...]:
        value = self.values.get(key, ())
        names = [value] if isinstance(value, str) else value
        return tuple(self.path.parent / name for name in names) if self.path else ()

    def may_name(self, path: Path) -> bool:
        return self.bounds is None or self.bounds.holds(path)

    def own_paths(self, key: str) -> tuple[Path, ...]:
        """Raises InputError for one that lies outside its tree."""
        for path in self.paths(key):
            if not self.may_name(path):
                advice = f"give it as --{key}, or vouch for this file with --config"
                raise self.error(f"{key}: {path} leads out of the tree; {advice}", key)
        return self.paths(key)

    def matches(self, path: Path, globs: Sequence[str]) -> bool:
        """A glob matches the file or a folder above it; without a slash, at any depth."""
        if not globs or not self.path or not path.is_relative_to(self.path.parent):
            return False
        relative = path.relative_to(self.path.parent)
        places = [place.as_posix() for place in (relative, *relative.parents[:-1])]
        return any(
            fnmatchcase(place, pattern)
            for glob in globs
            for pattern in _patterns(glob)
            for place in places
        )

    def error(self, cause: str, word: str) -> InputError:
        """An error on the first line that has `word`."""
        lines = enumerate(self.text.splitlines(), 1)
        spelt = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
        return InputError(
            cause, self.path, next((n for n, text in lines if spelt.search(text)), None)
        )


def _patterns(glob: str) -> list[str]:
    """`**/` also stands for no folder at all, and a leading slash for the configuration's."""
    glob = glob.rstrip("/")
    if "/" not in glob:
        return [glob, f"*/{glob}"]
    anchored = glob.removeprefix("./").lstrip("/")
    return [anchored, anchored.removeprefix("**/"), anchored.replace("**/", "")]


def read_config(path: Path) -> Config:
    import tomllib  # A run with no configuration should not pay for it.

    text = SourceFile.read(path).text
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise InputError(
            f"not valid TOML: {error}", path, int(line[1]) if line else None
        ) from error
    if path.name == "pyproject.toml":
        if "ompt_lint" in values.get("tool", {}):
            raise Config(path, text=text).error("the table is [tool.ompt-lint]", "tool.ompt_lint")
        values = values.get("tool", {}).get("ompt-lint", {})
        # Blank what precedes our table, so that errors point into it.
        start = table.start() if (table := _TABLE.search(text)) else 0
        text = "\n" * text.count("\n", 0, start) + text[start:]
    config = Config(path, values, text)
    if violation := first_violation(values, builtin("schema/config.yaml")):
        keys, cause = violation
        raise config.error(cause, next((key for key in reversed(keys) if isinstance(key, str)), ""))
    return config


def nearest_config(folder: Path, found: dict[Path, Config]) -> Config:
    """The configuration of the files in an absolute folder; `found` remembers the search."""
    if folder not in found:
        own, shared = folder / "ompt-lint.toml", folder / "pyproject.toml"
        if own.is_file():
            found[folder] = _found_config(own)
        elif shared.is_file() and _TABLE.search(shared.read_text("utf-8", "replace")):
            found[folder] = _found_config(shared)
        else:
            found[folder] = (
                Config() if folder == folder.parent else nearest_config(folder.parent, found)
            )
    return found[folder]


def _found_config(path: Path) -> Config:
    """One in the home folder, or above it, is the user's own."""
    if not folders_below_home(path.parent):
        return read_config(path)
    bounds = Bounds(frozenset([tree_of(path.parent)]))
    if not bounds.holds(path):
        raise InputError(LEADS_OUTSIDE, path)
    return read_config(path)._replace(bounds=bounds)

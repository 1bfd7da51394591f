"""Include folders, macros and the language standard from compile_commands.json."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.source.bounds import Bounds, real_path
from ompt_lint.source.workspace import Flags

NAME = "compile_commands.json"
_KINDS = {
    **dict.fromkeys(["-I", "-isystem", "-iquote", "-idirafter"], "include"),
    **dict.fromkeys(["--include-directory", "--include-directory-after"], "include"),
    **dict.fromkeys(["-D", "--define-macro"], "define"),
    **dict.fromkeys(["-U", "--undefine-macro"], "undefine"),
    **dict.fromkeys(["-std=", "-cl-std=", "--std"], "standard"),
}
_SHORT, _LONG = ("|".join(k for k in _KINDS if (k[1] == "-") == long) for long in (False, True))
_OPTION = re.compile(rf"(?P<short>{_SHORT})(?P<joined>.*)|(?P<long>{_LONG})(?:=(?P<assigned>.*))?")
_MAX_RESPONSE_DEPTH = 8


def database_in(build: Path) -> Path:
    return build / NAME if build.is_dir() else build


class CompileCommands:
    """With `bounds`, it is a checkout's own, and its response files must lie within them."""

    def __init__(self, build: Path, bounds: Bounds | None = None) -> None:
        self._path = database_in(build)
        self._bounds = bounds
        self._commands: dict[Path, tuple[Path, str | Sequence[str]]] = {}
        try:
            for entry in json.loads(self._path.read_bytes()):
                folder = self._path.parent / entry["directory"]
                path = real_path(folder / entry["file"])
                command = entry.get("arguments") or entry.get("command")
                if not command or not isinstance(command, str | list):
                    cause = f"the entry for {path.name} has neither a command nor arguments"
                    raise InputError(cause, self._path)
                self._commands.setdefault(path, (folder, command))
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", self._path) from error
        except json.JSONDecodeError as error:
            raise InputError(f"not valid JSON: {error.msg}", self._path, error.lineno) from error
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            cause = "not a list of entries with directory, file, and command or arguments"
            raise InputError(cause, self._path) from error
        self._by_folder = {path.parent: path for path in reversed(self._commands)}

    def flags_for(self, path: Path) -> Flags:
        """A file that is not listed, such as a header, borrows from a source beside it."""
        path = real_path(path)
        listed = path if path in self._commands else self._by_folder.get(path.parent)
        if not listed:
            return Flags()
        folder, command = self._commands[listed]
        try:
            arguments = iter(list(_expanded(command, folder, self._bounds)))
        except (ValueError, OSError) as error:
            raise InputError(f"the command for {listed.name}: {error}", self._path) from error
        defines: list[str] = []
        include_dirs, standard = [], None
        for argument in arguments:
            if not (match := _OPTION.fullmatch(argument)):
                continue
            kind = _KINDS[match["short"] or match["long"]]
            value = match["joined"] or match["assigned"] or next(arguments, "")
            if kind == "include" and value:
                include_dirs.append(real_path(folder / value))
            elif kind == "standard":
                standard = value
            elif value:
                name = value.partition("=")[0]
                defines = [each for each in defines if each.partition("=")[0] != name]
                defines += [value] if kind == "define" else []
        return Flags(tuple(include_dirs), tuple(defines), standard)


def _expanded(
    command: str | Sequence[str], folder: Path, bounds: Bounds | None, depth: int = 0
) -> Iterator[str]:
    """With the arguments in each response file, `@file`, put in its place."""
    for argument in map(str, shlex.split(command) if isinstance(command, str) else command):
        # A compiler takes the word as it is if there is no such file, as before a build made it.
        if "\0" in argument:
            raise ValueError("it holds a NUL byte")
        if not argument.startswith("@") or not (folder / argument[1:]).is_file():
            yield argument
        elif bounds and not bounds.holds(folder / argument[1:]):
            raise ValueError(f"{argument} leads out of the tree; vouch for this build with -p")
        elif depth == _MAX_RESPONSE_DEPTH:
            raise ValueError(f"response files nest deeper than {_MAX_RESPONSE_DEPTH}")
        else:
            text = (folder / argument[1:]).read_text("utf-8-sig", "surrogateescape")
            yield from _expanded(text, folder, bounds, depth + 1)

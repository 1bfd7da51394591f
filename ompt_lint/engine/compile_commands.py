"""Include folders, macros and the language standard from compile_commands.json."""

import json
import shlex
from collections.abc import Sequence
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.source.workspace import Flags

_INCLUDE_OPTIONS = ("-I", "-isystem", "-iquote", "-idirafter")


class CompileCommands:
    def __init__(self, build: Path) -> None:
        self._path = build / "compile_commands.json" if build.is_dir() else build
        self._commands: dict[Path, tuple[Path, str | Sequence[str]]] = {}
        try:
            for entry in json.loads(self._path.read_bytes()):
                folder = self._path.parent / entry["directory"]
                command = entry.get("arguments") or entry["command"]
                self._commands.setdefault((folder / entry["file"]).resolve(), (folder, command))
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
        path = path.resolve()
        listed = path if path in self._commands else self._by_folder.get(path.parent)
        if not listed:
            return Flags()
        folder, command = self._commands[listed]
        try:
            arguments = iter(shlex.split(command) if isinstance(command, str) else command)
        except ValueError as error:
            raise InputError(f"the command for {listed.name}: {error}", self._path) from error
        include_dirs, defines, standard = [], [], None
        for argument in map(str, arguments):
            option = next((o for o in (*_INCLUDE_OPTIONS, "-D") if argument.startswith(o)), None)
            value = option and (argument.removeprefix(option) or str(next(arguments, "")))
            if value and option == "-D":
                defines.append(value)
            elif value:
                include_dirs.append((folder / value).resolve())
            elif argument.startswith(("-std=", "-cl-std=")):
                standard = argument.partition("=")[2]
        return Flags(tuple(include_dirs), tuple(defines), standard)

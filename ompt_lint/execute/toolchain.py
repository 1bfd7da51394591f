"""Finds compilers and runtimes, and compiles."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.spec.data import builtin

COMPILE_SECONDS = 300
_NEWEST_CLANG = 40
_OLDEST_CLANG = 9
_NOT_IMPLEMENTED = re.compile(r"(?:not yet implemented|sorry, unimplemented): (.*)")


class CompileError(Exception):
    """The compiler refused a program, or died on it."""


class NotImplementedByCompiler(CompileError):
    """The compiler says that it does not have a construct yet."""


def profile() -> Any:
    return builtin("profiles/toolchains.yaml")


@dataclass(frozen=True)
class Compiler:
    command: str
    family: str
    release: int
    triple: str
    language: str = "c"

    @property
    def name(self) -> str:
        return f"{self.family} {self.release}" + (" (C++)" if self.language == "c++" else "")

    @property
    def settings(self) -> Any:
        return profile()["compilers"][self.family]

    def lacking(self) -> set[str]:
        """Every feature that it does not have, or that the language's programs cannot use."""
        newer = (
            f for f, entry in self.settings["features"].items() if entry["since"] > self.release
        )
        return {*self.settings["lacks"], *profile()["languages"][self.language]["lacks"], *newer}

    def lacks(self, features: Iterable[str]) -> list[str]:
        return sorted(self.lacking().intersection(features))

    def flags(self, features: Iterable[str]) -> list[str]:
        """Sorted, so that the highest -fopenmp-version comes last and wins."""
        known = self.settings["features"]
        flags = {flag for feature in features for flag in known.get(feature, {}).get("flags", ())}
        own = self.settings.get("flags", ())
        return ["-fopenmp", *own, *sorted(flag.format(triple=self.triple) for flag in flags)]

    def run(self, arguments: Sequence[str | Path]) -> str:
        command = [self.command, *map(str, arguments)]
        try:
            done = subprocess.run(
                command,
                capture_output=True,
                text=True,
                errors="replace",
                stdin=subprocess.DEVNULL,
                timeout=COMPILE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise CompileError(f"{self.name} took more than {COMPILE_SECONDS} s") from error
        crashed = "Stack dump:" in done.stderr or "internal compiler error" in done.stderr
        if crashed and not _NOT_IMPLEMENTED.search(done.stderr):
            raise CompileError(f"{self.name} crashed")
        if done.returncode:
            lines = done.stderr.splitlines() or [f"exit status {done.returncode}"]
            # flang first says only that there are errors.
            cause = next((line for line in lines if ": error" in line), None)
            cause = cause or next((line for line in lines if "error" in line), lines[0])
            if refusal := _NOT_IMPLEMENTED.search(done.stderr):
                raise NotImplementedByCompiler(f"{self.name} lacks {refusal[1].strip()}")
            raise CompileError(f"{self.name}: {cause.partition('error: ')[2] or cause}")
        return done.stdout


@cache
def compiler_library(compiler: Compiler, name: str) -> Path | None:
    """A library that is installed beside the compiler, or that the compiler would link."""
    beside = Path(compiler.command).resolve().parent.parent / "lib" / name
    if beside.exists():
        return beside
    answer = Path(compiler.run([f"-print-file-name={name}"]).strip())
    return answer if answer.is_absolute() and answer.exists() else None


@dataclass(frozen=True)
class Runtime:
    """`name` is how the user wrote it."""

    name: str
    path: Path


@cache
def find_compiler(command: str | None = None, language: str = "c") -> Compiler:
    """The named compiler; or else the first of the language's usual ones that is on PATH."""
    settings = profile()["languages"][language]
    releases = range(_NEWEST_CLANG, _OLDEST_CLANG - 1, -1)
    usual = dict.fromkeys(
        name.replace("NN", str(n)) for name in settings["search"] for n in releases
    )
    path = next(filter(None, map(shutil.which, [command] if command else usual)), None)
    if not path:
        kinds = f"{settings['name']} compiler ({', '.join(settings['search'])})"
        missing = f"compiler '{command}'" if command else kinds
        raise InputError(f"no {missing} on PATH; name one with --compiler")
    probe = Compiler(path, Path(path).name, 0, "")
    try:
        with NamedTemporaryFile() as empty:
            macros = probe.run(["-dM", "-E", *settings["probe"], empty.name])
        triple = probe.run(["-dumpmachine"]).strip()
    except CompileError as error:
        raise InputError(
            f"does not work as a {settings['name']} compiler: {error}", path
        ) from error
    for family in settings["families"]:
        if match := re.search(rf"#define {profile()['compilers'][family]['macro']} (\d+)", macros):
            return Compiler(path, family, int(match[1]), triple, language)
    raise InputError(f"does not take the options of {' or '.join(settings['families'])}", path)


def find_compilers(commands: Sequence[str], language: str = "c") -> list[Compiler]:
    """The named compilers; or else the usual one, and GNU's beside it."""
    if commands:
        return list(dict.fromkeys(find_compiler(command, language) for command in commands))
    usual, gnu = find_compiler(None, language), profile()["languages"][language]["families"][-1]
    beside = usual.family != gnu and shutil.which(gnu)
    return [usual, find_compiler(gnu, language)] if beside else [usual]


def c_compiler_for(compiler: Compiler) -> Compiler:
    """The one that builds the tool, and whose runtime is the default."""
    return compiler if compiler.language == "c" else find_compiler()


def find_runtime(given: str | Path | None, compiler: Compiler) -> Runtime:
    """A library, a folder that holds one, or the runtime that a program would get.

    `NAME=LIB` gives it a name, since a library does not tell its release.
    """
    names = profile()["runtime"]["search"]
    if given is None:
        folders = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
        preferred = (Path(folder, name) for folder in folders for name in names)
        for path in chain(preferred, (compiler_library(compiler, name) for name in names)):
            if path and path.is_file():
                return Runtime(str(path.resolve()), path.resolve())
        raise InputError("no OpenMP runtime found; install libomp, or name one with --runtime")
    name, named, library_text = str(given).partition("=")
    if named and name and not Path(given).exists():
        return Runtime(name, find_runtime(library_text, compiler).path)
    path = Path(given)
    if path.is_dir():
        inside = (folder / name for folder in (path, path / "lib") for name in names)
        if not (library := next((each for each in inside if each.is_file()), None)):
            raise InputError(f"holds none of {', '.join(names)}", given)
        path = library
    if not path.is_file():
        raise InputError("no such runtime library", given)
    return Runtime(str(given), _shared_library(path, given))


def find_offload(given: str | Path | None) -> Path | None:
    """A libomptarget, or a folder that holds one."""
    if given is None:
        return None
    path = Path(given)
    inside = (folder / "libomptarget.so" for folder in (path, path / "lib"))
    library = next((each for each in (*inside, path) if each.is_file()), None)
    if not library:
        raise InputError("no such offloading library", given)
    return _shared_library(library, given)


def _shared_library(path: Path, given: str | Path) -> Path:
    with path.open("rb") as stream:
        if stream.read(4) != b"\x7fELF":
            raise InputError("not a shared library", given)
    return path.resolve()


def find_runtimes(given: Sequence[str | Path], compiler: Compiler) -> list[Runtime]:
    found = [find_runtime(each, compiler) for each in given] or [find_runtime(None, compiler)]
    return list(dict.fromkeys(found))


def link_folder(runtime: Runtime, folder: Path) -> Path:
    """A folder where the runtime answers to every name that a program may ask for."""
    folder.mkdir(parents=True)
    for name in profile()["runtime"]["names"]:
        (folder / name).symlink_to(runtime.path)
    return folder


def prepended(environment: Mapping[str, str], variable: str, *paths: Path | str) -> str:
    return os.pathsep.join(filter(None, [*map(str, paths), environment.get(variable)]))

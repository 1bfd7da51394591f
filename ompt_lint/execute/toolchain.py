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
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.spec.data import builtin

COMPILE_SECONDS = 300
_NEWEST_CLANG = 40
_OLDEST_CLANG = 9


class CompileError(Exception):
    """The compiler refused a program, or died on it."""


def profile() -> Any:
    return builtin("profiles/toolchains.yaml")


@dataclass(frozen=True)
class Compiler:
    command: str
    family: str
    release: int
    triple: str

    @property
    def name(self) -> str:
        return f"{self.family} {self.release}"

    def lacks(self, features: Iterable[str]) -> list[str]:
        known = profile()["compilers"][self.family]["features"]
        return sorted(f for f in features if f not in known or known[f]["since"] > self.release)

    def flags(self, features: Iterable[str]) -> list[str]:
        """Sorted, so that the highest -fopenmp-version comes last and wins."""
        known = profile()["compilers"][self.family]["features"]
        flags = {flag for feature in features for flag in known[feature].get("flags", ())}
        return ["-fopenmp", *sorted(flag.format(triple=self.triple) for flag in flags)]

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
        if "Stack dump:" in done.stderr or "internal compiler error" in done.stderr:
            raise CompileError(f"{self.name} crashed")
        if done.returncode:
            lines = done.stderr.splitlines() or [f"exit status {done.returncode}"]
            cause = next((line for line in lines if "error" in line), lines[0])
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
def find_compiler(command: str | None = None) -> Compiler:
    """The named compiler; or else clang, the newest clang-NN, gcc or cc."""
    numbered = (f"clang-{release}" for release in range(_NEWEST_CLANG, _OLDEST_CLANG - 1, -1))
    candidates = [command] if command else ["clang", *numbered, "gcc", "cc"]
    path = next(filter(None, map(shutil.which, candidates)), None)
    if not path:
        missing = f"no compiler '{command}'" if command else "no C compiler (clang, clang-NN, gcc)"
        raise InputError(f"{missing} on PATH; name one with --compiler")
    probe = Compiler(path, Path(path).name, 0, "")
    try:
        macros = probe.run(["-dM", "-E", "-x", "c", os.devnull])
        triple = probe.run(["-dumpmachine"]).strip()
    except CompileError as error:
        raise InputError(f"does not work as a C compiler: {error}", path) from error
    for family, entry in profile()["compilers"].items():
        if match := re.search(rf"#define {entry['macro']} (\d+)", macros):
            return Compiler(path, family, int(match[1]), triple)
    raise InputError("does not take the options of clang or gcc", path)


def find_compilers(commands: Sequence[str]) -> list[Compiler]:
    """The named compilers; or else the usual one, and gcc beside it."""
    if commands:
        return list(dict.fromkeys(map(find_compiler, commands)))
    usual = find_compiler()
    return (
        [usual, find_compiler("gcc")] if usual.family != "gcc" and shutil.which("gcc") else [usual]
    )


def find_runtime(given: str | Path | None, compiler: Compiler) -> Runtime:
    """A library, a folder that holds one, or the runtime that a program would get."""
    names = profile()["runtime"]["search"]
    if given is None:
        folders = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
        preferred = (Path(folder, name) for folder in folders for name in names)
        for path in chain(preferred, (compiler_library(compiler, name) for name in names)):
            if path and path.is_file():
                return Runtime(str(path.resolve()), path.resolve())
        raise InputError("no OpenMP runtime found; install libomp, or name one with --runtime")
    path = Path(given)
    if path.is_dir():
        inside = (folder / name for folder in (path, path / "lib") for name in names)
        if not (library := next((each for each in inside if each.is_file()), None)):
            raise InputError(f"holds none of {', '.join(names)}", given)
        path = library
    if not path.is_file():
        raise InputError("no such runtime library", given)
    with path.open("rb") as stream:
        if stream.read(4) != b"\x7fELF":
            raise InputError("not a shared library", given)
    return Runtime(str(given), path.resolve())


def find_runtimes(given: Sequence[str | Path], compiler: Compiler) -> list[Runtime]:
    found = [find_runtime(each, compiler) for each in given] or [find_runtime(None, compiler)]
    return list(dict.fromkeys(found))


def link_folder(runtime: Runtime, folder: Path) -> Path:
    """A folder where the runtime answers to every name that a program may ask for."""
    folder.mkdir(parents=True)
    for name in profile()["runtime"]["names"]:
        (folder / name).symlink_to(runtime.path)
    return folder


def prepended(environment: Mapping[str, str], variable: str, *paths: Path) -> str:
    return os.pathsep.join(filter(None, [*map(str, paths), environment.get(variable)]))

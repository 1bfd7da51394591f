"""Finds compilers and runtimes, and compiles."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, takewhile
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any

from ompt_lint.errors import InputError
from ompt_lint.execute.compiler_profiles import Profile, compiler_profiles
from ompt_lint.execute.process import launched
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
    """`words` start it, with the user's flags. `release` is that of its `family`, and `version` the
    vendor's own. `device` is what it offloads to, if not the host.
    """

    words: tuple[str, ...]
    settings: Profile = field(compare=False)
    release: int = 0
    triple: str = ""
    language: str = "c"
    version: str = ""
    device: str = ""

    @property
    def command(self) -> str:
        return shlex.join(self.words)

    @property
    def family(self) -> str:
        return str(self.settings["family"])

    @property
    def name(self) -> str:
        name = f"{self.settings['name']} {self.version or self.release or ''}".rstrip()
        return name + (" (C++)" if self.language == "c++" else "")

    @property
    def installation(self) -> Path:
        """The folder above the program. A wrapper, such as ccache, stands before that."""
        programs = map(shutil.which, takewhile(lambda word: word[0] != "-", self.words))
        return Path([self.words[0], *filter(None, programs)][-1]).resolve().parent.parent

    @property
    def library_folders(self) -> list[Path]:
        """A vendor's programs need its own libraries, such as those for mathematics."""
        return [self.installation / "lib"] if "banner" in self.settings else []

    @property
    def link_flags(self) -> list[str]:
        return [flag for folder in self.library_folders for flag in searching(folder)]

    def lacking(self) -> set[str]:
        """Every feature that it does not have, or that the language's programs cannot use."""
        newer = (
            feature
            for feature, entry in self.settings["features"].items()
            if entry.get("since", 0) > self.release or self._flags_of(feature) is None
        )
        return {*self.settings["lacks"], *profile()["languages"][self.language]["lacks"], *newer}

    def lacks(self, features: Iterable[str]) -> list[str]:
        return sorted(self.lacking().intersection(features))

    def flags(self, features: Iterable[str]) -> list[str]:
        """Sorted, so that the highest -fopenmp-version comes last and wins."""
        flags = {flag for feature in features for flag in self._flags_of(feature) or ()}
        filled = (
            f.replace("{triple}", self.triple).replace("{target}", self.device) for f in flags
        )
        return [*self.settings["openmp"], *self.settings["flags"], *sorted(filled)]

    def _flags_of(self, feature: str) -> Sequence[str] | None:
        entry = self.settings["features"].get(feature, {})
        flags: Sequence[str] | None = entry.get("flags", ())
        return self.settings.get("device") if feature == "target" and self.device else flags

    def run(self, arguments: Sequence[str | Path]) -> str:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # A compiler that is stopped leaves its temporary files.
        with (
            TemporaryDirectory(prefix="ompt-lint-", ignore_cleanup_errors=True) as scratch,
            launched(
                [*self.words, *arguments], env={**os.environ, "TMPDIR": scratch}, **pipes
            ) as done,
        ):
            try:
                printed, said = map(os.fsdecode, done.communicate(timeout=COMPILE_SECONDS))
            except subprocess.TimeoutExpired as error:
                raise CompileError(f"{self.name} took more than {COMPILE_SECONDS} s") from error
        crashed = "Stack dump:" in said or "internal compiler error" in said
        if crashed and not _NOT_IMPLEMENTED.search(said):
            raise CompileError(f"{self.name} crashed")
        if done.returncode:
            lines = said.splitlines() or [f"exit status {done.returncode}"]
            # flang first says only that there are errors.
            cause = next((line for line in lines if ": error" in line), None)
            cause = cause or next((line for line in lines if "error" in line), lines[0])
            if refusal := _NOT_IMPLEMENTED.search(said):
                raise NotImplementedByCompiler(f"{self.name} lacks {refusal[1].strip()}")
            raise CompileError(f"{self.name}: {cause.partition('error: ')[2] or cause}")
        return printed


def searching(folder: Path) -> tuple[str, ...]:
    """The flags that let what is linked find libraries in the folder when it runs."""
    return "-Xlinker", "-rpath", "-Xlinker", str(folder)


@cache
def compiler_library(compiler: Compiler, name: str) -> Path | None:
    """A library that is installed beside the compiler, or that the compiler would link."""
    try:
        linked = Path(compiler.run([f"-print-file-name={name}"]).strip())
    except CompileError:
        linked = Path()
    found = (compiler.installation / "lib" / name, linked)
    return next((p for p in found if p.is_absolute() and p.is_file() and _suits(p, compiler)), None)


def _suits(library: Path, compiler: Compiler) -> bool:
    """A cross compiler has this machine's libraries beside it."""
    is_cross = compiler.triple.partition("-")[0] not in ("", platform.machine())
    return not is_cross or _machine_of(library) != _machine_of(Path(sys.executable))


def _machine_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(20)[18:]


@dataclass(frozen=True)
class Runtime:
    """`name` is how the user wrote it, and `named_in` the folder where the user pointed at it."""

    name: str
    path: Path
    named_in: Path | None = None
    is_named: bool = False

    @property
    def is_static(self) -> bool:
        return self.path.suffix == ".a"

    @property
    def names(self) -> list[str]:
        """What a program can load it by, once the folder that the user named is on the search path.

        A link of ours must not give the offloading library what the installation does not.
        """
        if self.is_static:
            return []
        opened = profile()["offload"]["opens"]
        has_it = self.named_in and (self.named_in / opened).exists()
        return [name for name in profile()["runtime"]["names"] if has_it or name != opened]


def command_words(command: str, what: str) -> tuple[str, ...]:
    """A program with any arguments, quoted as for a shell. The program is given its full path."""
    try:
        first, *rest = [command] if shutil.which(command) else shlex.split(command) or [""]
    except ValueError as error:
        raise InputError(f"cannot read the {what}'s command: {error}") from error
    if not (path := shutil.which(first)):
        raise InputError(f"no {what} '{first}' on PATH; name one with --{what}")
    return str(Path(path).absolute()), *rest


@cache
def find_compiler(
    command: str | None = None,
    language: str = "c",
    flags: str = "",
    profiles: Path | None = None,
    device: str = "",
) -> Compiler:
    """The named compiler; or else the first of the language's usual ones that is on PATH."""
    settings = profile()["languages"][language]
    releases = range(_NEWEST_CLANG, _OLDEST_CLANG - 1, -1)
    usual = (name.replace("NN", str(n)) for name in settings["search"] for n in releases)
    if not (command := command or next(filter(shutil.which, dict.fromkeys(usual)), None)):
        kinds = f"{settings['name']} compiler ({', '.join(settings['search'])})"
        raise InputError(f"no {kinds} on PATH; name one with --compiler")
    words = command_words(f"{shlex.join(command_words(command, 'compiler'))} {flags}", "compiler")
    unknown = Compiler(words, {"name": Path(words[0]).name}, language=language, device=device)
    try:
        found = _identified(unknown, compiler_profiles(language, profiles))
    except CompileError as error:
        cause = f"does not work as a {settings['name']} compiler: {error}"
        raise InputError(cause, unknown.command) from error
    if not found:
        cause = "fits no profile of a compiler; add one with --compiler-profile"
        raise InputError(cause, unknown.command)
    if device and "device" not in found.settings:
        raise InputError(f"the profile of {found.name} has no flags for --offload-target")
    return found


def _identified(compiler: Compiler, profiles: Sequence[Profile]) -> Compiler | None:
    def answer(option: str) -> str:
        with suppress(CompileError):
            return compiler.run([option]).strip()
        return ""

    @cache
    def macros() -> str:
        probe = profile()["languages"][compiler.language]["probe"]
        with NamedTemporaryFile() as empty:
            return compiler.run(["-dM", "-E", *probe, empty.name])

    banner = answer("--version")
    for each in profiles:
        if not (said := re.search(each.get("banner", ""), banner)):
            continue
        defined = "macro" in each and re.search(rf"#define {each['macro']} (\d+)", macros())
        if defined or "macro" not in each:
            release, version = int(defined[1]) if defined else 0, said[1] if said.groups() else ""
            triple = answer("-dumpmachine")
            return replace(compiler, settings=each, release=release, version=version, triple=triple)
    return None


def find_compilers(commands: Sequence[str], language: str = "c") -> list[Compiler]:
    """The named compilers; or else the usual one, and GNU's beside it."""
    if commands:
        return list(dict.fromkeys(find_compiler(command, language) for command in commands))
    usual, gnu = find_compiler(None, language), profile()["languages"][language]["families"][-1]
    beside = usual.family != gnu and shutil.which(gnu)
    return [usual, find_compiler(gnu, language)] if beside else [usual]


def c_compiler_for(compiler: Compiler) -> Compiler:
    """The one that builds the tool, and whose runtime is the default."""
    if compiler.language == "c":
        return compiler
    if compiler.language == "c++":
        # The command may be one that takes every file for C++.
        words = (word for word in compiler.words if not word.startswith("-std="))
        return replace(compiler, words=(*words, "-x", "c"), language="c")
    own = compiler.settings.get("c_compiler")
    return find_compiler(own if own and shutil.which(own) else None)


def find_runtime(given: str | Path | None, compiler: Compiler) -> Runtime:
    """A library, a folder that holds one, or the runtime that a program would get.

    `NAME=LIB` gives it a name, since a library does not tell its release.
    """
    names = [*compiler.settings["runtime"], *profile()["runtime"]["search"]]
    if given is None:
        folders = filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))
        preferred = (Path(folder, name) for folder in folders for name in names)
        for path in chain(preferred, (compiler_library(compiler, name) for name in names)):
            if path and path.is_file() and _suits(path, compiler):
                return Runtime(str(path.resolve()), path.resolve())
        raise InputError("no OpenMP runtime found; install libomp, or name one with --runtime")
    name, named, library_text = str(given).partition("=")
    if named and name and not Path(given).exists():
        return replace(find_runtime(library_text, compiler), name=name, is_named=True)
    path = Path(given)
    if path.is_dir():
        inside = (folder / name for folder in (path, path / "lib") for name in names)
        if not (library := next((each for each in inside if each.is_file()), None)):
            raise InputError(f"holds none of {', '.join(names)}", given)
        path = library
    if not path.is_file():
        raise InputError("no such runtime library", given)
    library = path.resolve() if path.suffix == ".a" else _shared_library(path, given)
    if path.suffix != ".a" and not _suits(library, compiler):
        raise InputError(f"is for this machine, and the compiler is for {compiler.triple}", given)
    return Runtime(str(given), library, path.parent)


def find_offload(given: str | Path | None) -> Path | None:
    """A libomptarget, or a folder that holds one."""
    if given is None:
        return None
    path = Path(given)
    inside = (folder / profile()["offload"]["library"] for folder in (path, path / "lib"))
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
    """A folder where the runtime answers to its names."""
    folder.mkdir(parents=True)
    for name in runtime.names:
        (folder / name).symlink_to(runtime.path)
    return folder


def prepended(environment: Mapping[str, str], variable: str, *paths: Path | str) -> str:
    return os.pathsep.join(filter(None, [*map(str, paths), environment.get(variable)]))

"""Builds what a tool needs around it: the stand-in runtime, a program, and the user's setup."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import COMPILE_SECONDS, Compiler, find_compiler
from ompt_lint.exercise.stage import Setup, Stage
from ompt_lint.exercise.stand_in import LIBRARY_FLAGS, c_source

SETUP_FLAGS = ("-g", "-shared", "-fPIC")
_SANITIZER_SYMBOLS = {
    "address": b"__asan_init",
    "thread": b"__tsan_init",
    "undefined": b"__ubsan_handle",
}
_SHARED_SANITIZER = re.compile(r"lib(?:clang_rt\.)?(?:a|t|ub)san\S* => (\S+)")
_COMPILE_ERROR = re.compile(r"^(.*?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)", re.M)
_ELF = b"\x7fELF"


def set_stage(
    tool: Path,
    support: Support,
    sanitizers: Sequence[str],
    timeout: float,
    *,
    preloads: bool = False,
    setup: Path | None = None,
    verify: str | None = None,
) -> Stage:
    """A tool that was built with a sanitizer needs that sanitizer's runtime in the program."""
    content, libraries = _read(tool), _libraries(tool)
    wanted = {
        *sanitizers,
        *(name for name, symbol in _SANITIZER_SYMBOLS.items() if symbol in content),
    }
    # A real runtime that the tool is linked to must not start it a second time.
    settings, flags = {"OMP_TOOL": "disabled"}, ["-g", "-rdynamic", "-pthread"]
    if folders := os.environ.get("LD_LIBRARY_PATH"):
        # The tool runs in another folder.
        absolute = (str(Path(folder).absolute()) for folder in folders.split(os.pathsep))
        settings["LD_LIBRARY_PATH"] = os.pathsep.join(absolute)
    shared = _SHARED_SANITIZER.findall(libraries)
    if wanted and not shared:
        flags.append(f"-fsanitize={','.join(sorted(wanted))}")
        if runtime := re.search(r"lib(?:std)?c\+\+\.so\S* => (\S+)", libraries):
            flags += "-fsanitize-link-c++-runtime", "-Wl,--no-as-needed", runtime[1]
    return Stage(
        tool=tool.resolve(),
        preloadable=_preloadable(tool.resolve(), support.folder),
        folder=support.folder,
        launcher=build_launcher(support, "stand_in.c", flags),
        launcher_flags=flags,
        sanitizer_libraries=shared,
        settings=settings,
        timeout=timeout,
        preloads=preloads,
        setup=_built_setup(setup, support) if setup else None,
        verify=verify,
    )


def build_launcher(support: Support, source: str, flags: Sequence[str]) -> Path:
    """A program that is linked to the library which `source` makes."""
    name = Path(source).stem.replace("_", "-")
    library = support.build(f"{name}.so", c_source(source), *LIBRARY_FLAGS)
    linked = "-Wl,--no-as-needed", str(library)
    return support.build(f"{name}-launcher", c_source("launcher.c"), *linked, *flags)


def _preloadable(tool: Path, folder: Path) -> Path:
    """The loader splits LD_PRELOAD at spaces and colons."""
    if not set(" :") & set(str(tool)):
        return tool
    link = folder / "preloaded.so"
    link.unlink(missing_ok=True)
    link.symlink_to(tool)
    return link


def _read(tool: Path) -> bytes:
    if not tool.is_file():
        raise InputError("no such file; name the tool's shared library", tool)
    content = tool.read_bytes()
    if not content.startswith(_ELF):
        raise InputError("not a shared library; build the tool with -shared -fPIC", tool)
    return content


def _libraries(library: Path) -> str:
    if not shutil.which("ldd"):
        return ""
    command = ["ldd", str(library.resolve())]
    listed = subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    ).stdout
    if missing := re.findall(r"(\S+) => not found", listed):
        cause = f"needs {', '.join(dict.fromkeys(missing))}, which the loader does not find"
        raise InputError(f"{cause}; add its folder to LD_LIBRARY_PATH", library)
    return listed


def _built_setup(given: Path, support: Support) -> Setup:
    if not given.is_file():
        raise InputError("no such file; --setup takes a C file or a shared library", given)
    if given.read_bytes().startswith(_ELF):
        _libraries(given)
        return Setup(given.resolve(), given.resolve())
    if given.suffix != ".c":
        raise InputError("--setup takes a C file or a shared library", given)
    named, library = support.compiler, support.folder / "setup.so"
    compiler = named if isinstance(named, Compiler) else find_compiler(named)
    # Compiler.run would leave out the line of an error.
    command = [*compiler.words, *SETUP_FLAGS, str(given.resolve()), "-o", str(library)]
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", timeout=COMPILE_SECONDS
    )
    if done.returncode and (error := _COMPILE_ERROR.search(done.stderr)):
        raise InputError(error[3], error[1], int(error[2]))
    if done.returncode:
        raise InputError(f"does not compile: {done.stderr.strip()[-400:]}", given)
    return Setup(given.resolve(), library)

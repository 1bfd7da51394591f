"""Builds what a tool needs around it, and runs one process at a time in a scratch folder."""

import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ompt_lint.errors import InputError
from ompt_lint.execute.process import wait_for
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import prepended
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.report_file import REPORT_BYTES, Report, read_report
from ompt_lint.exercise.stand_in import LIBRARY_FLAGS, c_source

_SANITIZER_SYMBOLS = {
    "address": b"__asan_init",
    "thread": b"__tsan_init",
    "undefined": b"__ubsan_handle",
}
_SHARED_SANITIZER = re.compile(r"lib(?:clang_rt\.)?(?:a|t|ub)san\S* => (\S+)")
_COMMON = "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:halt_on_error=1:abort_on_error=1"
SANITIZER_OPTIONS = {
    # What is left at exit is no news; growth is measured instead.
    "ASAN_OPTIONS": f"{_COMMON}:detect_leaks=0",
    "TSAN_OPTIONS": f"{_COMMON}:ignore_noninstrumented_modules=1:atexit_sleep_ms=0"
    ":report_thread_leaks=0",
    "UBSAN_OPTIONS": _COMMON,
}
_OUTPUT_KEPT = 1 << 15


@dataclass
class Stage:
    """Holds only paths and settings, so worker processes can share one."""

    tool: Path
    folder: Path
    launcher: Path
    stand_in: Path
    launcher_flags: Sequence[str]
    settings: Mapping[str, str]
    timeout: float
    process_seconds: float = 0

    def perform(self, play: Play, timeout: float | None = None, in_detail: bool = False) -> Report:
        """`in_detail` keeps standard output, lists the events, and lets sanitizers symbolize."""
        timeout = timeout or self.timeout
        script = self._new_file("script")
        script.write_text(play.script_text(timeout), encoding="ascii")
        environment = self.environment(in_detail) | {"OMPT_LINT_LIST": "1"} if in_detail else None
        # The runtime reports a hang itself. This is for a tool that keeps it from doing so.
        limit = 60 + 10 * timeout
        return self.run([self.stand_in, self.tool, script], environment, limit, in_detail)

    def environment(self, in_detail: bool = True) -> dict[str, str]:
        """The user's own options for a sanitizer come last, and so win."""
        environment = {**os.environ, **self.settings}
        for name, options in SANITIZER_OPTIONS.items():
            environment[name] = f"{options}:symbolize={int(in_detail)}:{os.environ.get(name, '')}"
        return environment

    def run(
        self,
        arguments: Sequence[str | Path],
        environment: Mapping[str, str] | None,
        limit: float,
        keeps_output: bool = False,
    ) -> Report:
        report, scratch = self._new_file("report"), self._own_folder() / "scratch"
        with report.open("wb") as stream:
            stream.truncate(REPORT_BYTES)
        scratch.mkdir(exist_ok=True)
        environment = {
            **(environment or self._usual_environment),
            "OMPT_LINT_REPORT": str(report),
        }
        with self._new_file("output").open("w+b") as output:
            start = time.perf_counter()
            process = subprocess.Popen(
                [self.launcher, *arguments],
                cwd=scratch,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output if keeps_output else subprocess.DEVNULL,
                stderr=output,
                # Out of the terminal's reach, so that Ctrl-C is never taken for a crash.
                process_group=0,
            )
            try:
                ending = wait_for(process, limit)
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            self.process_seconds += time.perf_counter() - start
            output.seek(max(0, output.seek(0, os.SEEK_END) - _OUTPUT_KEPT))
            printed = output.read().decode(errors="replace")
        if any(scratch.iterdir()):
            shutil.rmtree(scratch, ignore_errors=True)
        return read_report(report.read_bytes(), ending, printed)

    @cached_property
    def _usual_environment(self) -> Mapping[str, str]:
        return self.environment(in_detail=False)

    def _new_file(self, name: str) -> Path:
        """Overwriting a file makes some file systems write it to the disk at once."""
        path = self._own_folder() / name
        path.unlink(missing_ok=True)
        return path

    def _own_folder(self) -> Path:
        folder = self.folder / str(os.getpid())
        folder.mkdir(exist_ok=True)
        return folder


def set_stage(tool: Path, support: Support, sanitizers: Sequence[str], timeout: float) -> Stage:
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
    if shared := _SHARED_SANITIZER.findall(libraries):
        settings["LD_PRELOAD"] = prepended(os.environ, "LD_PRELOAD", *shared)
    elif wanted:
        flags.append(f"-fsanitize={','.join(sorted(wanted))}")
        if runtime := re.search(r"lib(?:std)?c\+\+\.so\S* => (\S+)", libraries):
            flags += "-fsanitize-link-c++-runtime", "-Wl,--no-as-needed", runtime[1]
    launcher = support.build("launcher", c_source("launcher.c"), *flags)
    stand_in = support.build("stand-in.so", c_source("stand_in.c"), *LIBRARY_FLAGS)
    return Stage(tool.resolve(), support.folder, launcher, stand_in, flags, settings, timeout)


def _read(tool: Path) -> bytes:
    if not tool.is_file():
        raise InputError("no such file; name the tool's shared library", tool)
    content = tool.read_bytes()
    if not content.startswith(b"\x7fELF"):
        raise InputError("not a shared library; build the tool with -shared -fPIC", tool)
    return content


def _libraries(tool: Path) -> str:
    if not shutil.which("ldd"):
        return ""
    command = ["ldd", str(tool.resolve())]
    listed = subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    ).stdout
    if missing := re.findall(r"(\S+) => not found", listed):
        cause = f"needs {', '.join(dict.fromkeys(missing))}, which the loader does not find"
        raise InputError(f"{cause}; add its folder to LD_LIBRARY_PATH", tool)
    return listed

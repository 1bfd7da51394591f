"""Runs one process at a time around the tool, in a scratch folder."""

import os
import shutil
import subprocess
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from ompt_lint.execute.process import launched, wait_for
from ompt_lint.execute.toolchain import prepended
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import EARLY_START
from ompt_lint.exercise.report_file import REPORT_BYTES, Report, read_report

_WATCHING_PERIOD = 4
_COMMON = "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:halt_on_error=1:abort_on_error=1"
SANITIZER_OPTIONS = {
    # What is left at exit is no news; growth is measured instead.
    "ASAN_OPTIONS": f"{_COMMON}:detect_leaks=0",
    "TSAN_OPTIONS": f"{_COMMON}:ignore_noninstrumented_modules=1:atexit_sleep_ms=0"
    ":report_thread_leaks=0",
    "UBSAN_OPTIONS": f"{_COMMON}:print_summary=1:report_error_type=1",
}


@dataclass(frozen=True)
class Setup:
    """The user's code that runs first and last. `given` is a C file, or the library itself."""

    given: Path
    library: Path


@dataclass
class Stage:
    """Holds only paths and settings, so worker processes can share one.

    `preloadable` is a path to the tool that LD_PRELOAD can hold. `variables` names what the
    processes get of the user's environment, unless they get all of it.
    """

    tool: Path
    preloadable: Path
    folder: Path
    launcher: Path
    launcher_flags: Sequence[str]
    sanitizer_libraries: Sequence[str]
    settings: Mapping[str, str]
    timeout: float
    preloads: bool = False
    setup: Setup | None = None
    verify: str | None = None
    variables: Collection[str] | None = None
    process_seconds: float = 0
    verdicts: dict[bytes, str | None] = field(default_factory=dict, init=False)

    @property
    def limit(self) -> float:
        """For a process that does not report its own hang."""
        return 60 + 10 * self.timeout

    @property
    def has_seen_activity(self) -> bool:
        """Whether a callback did something in any play so far, in any worker."""
        return (self.folder / "active").exists()

    def preloads_in(self, play: Play) -> bool:
        return self.preloads or EARLY_START in play.liberties

    def perform(self, play: Play, timeout: float | None = None, in_detail: bool = False) -> Report:
        """`in_detail` keeps standard output, lists the events, and lets sanitizers symbolize."""
        script = self.new_file("script")
        script.write_text(play.script_text(timeout or self.timeout), encoding="ascii")
        environment = self.environment(True) if in_detail else dict(self._usual_environment)
        environment |= {"OMPT_LINT_TOOL": str(self.tool), "OMPT_LINT_SCRIPT": str(script)}
        switches = {
            "OMPT_LINT_LIST": in_detail,
            "OMPT_LINT_CLOCK": self.verify is not None,
            "OMPT_LINT_WATCH_ACTIVITY": self._watches(play),
        }
        environment |= {name: "1" for name, is_on in switches.items() if is_on}
        if self.preloads_in(play):
            environment |= self.preloading(environment)
        keeps_output = in_detail or self.verify is not None
        report = self.run([self.launcher], environment, self.limit, keeps_output)
        # To misuse the runtime or to die in a callback is to do something.
        if "active" in report.said or any(
            each.doing in report.registered for each in report.incidents
        ):
            (self.folder / "active").touch()
        return report

    def _watches(self, play: Play) -> bool:
        """Watching for activity is slow, so it is done in some plays, and only until it is seen."""
        return play.seed % _WATCHING_PERIOD == 0 and not (play.rounds or self.has_seen_activity)

    def inherited(self) -> dict[str, str]:
        kept = os.environ if self.variables is None else self.variables
        return {name: value for name, value in os.environ.items() if name in kept}

    def environment(self, in_detail: bool) -> dict[str, str]:
        """The user's own options for a sanitizer come last, and so win."""
        environment = self.inherited() | dict(self.settings)
        for name, options in SANITIZER_OPTIONS.items():
            environment[name] = f"{options}:symbolize={int(in_detail)}:{environment.get(name, '')}"
        return environment | self.surroundings(environment)

    def surroundings(self, environment: Mapping[str, str]) -> dict[str, str]:
        """What any program needs to be added to its environment, to hold this tool."""
        setup = {"OMPT_LINT_SETUP": str(self.setup.library)} if self.setup else {}
        preloaded = prepended(environment, "LD_PRELOAD", *self.sanitizer_libraries)
        return setup | ({"LD_PRELOAD": preloaded} if preloaded else {})

    def preloading(self, environment: Mapping[str, str]) -> dict[str, str]:
        """The tool comes last, since a sanitizer must come first."""
        outer = environment.get("LD_PRELOAD", "")
        return {"LD_PRELOAD": f"{outer} {self.preloadable}", "OMPT_LINT_OUTER_PRELOAD": outer}

    def run(
        self,
        command: Sequence[str | Path],
        environment: Mapping[str, str],
        limit: float,
        keeps_output: bool = False,
    ) -> Report:
        """The process's folder and output stay until the next one starts."""
        report, scratch = self.new_file("report"), self.scratch
        with report.open("wb") as stream:
            stream.truncate(REPORT_BYTES)
        if not scratch.is_dir() or any(scratch.iterdir()):
            shutil.rmtree(scratch, ignore_errors=True)
            scratch.mkdir(exist_ok=True)
        environment = {**environment, "OMPT_LINT_REPORT": str(report)}
        with self.new_file(self.output.name).open("w+b") as output:
            start = time.perf_counter()
            streams = {"stdout": output if keeps_output else subprocess.DEVNULL, "stderr": output}
            with launched(command, cwd=scratch, env=environment, **streams) as process:
                ending = wait_for(process, limit)
            self.process_seconds += time.perf_counter() - start
            return read_report(report.read_bytes(), ending, output)

    @property
    def scratch(self) -> Path:
        return self._own_folder() / "scratch"

    @property
    def output(self) -> Path:
        return self._own_folder() / "output"

    def new_file(self, name: str) -> Path:
        """Overwriting a file makes some file systems write it to the disk at once."""
        path = self._own_folder() / name
        path.unlink(missing_ok=True)
        return path

    @cached_property
    def _usual_environment(self) -> Mapping[str, str]:
        return self.environment(in_detail=False)

    def _own_folder(self) -> Path:
        return _made(self.folder, os.getpid())


@cache
def _made(parent: Path, process: int) -> Path:
    folder = parent / str(process)
    folder.mkdir(exist_ok=True)
    return folder

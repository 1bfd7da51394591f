"""Compiles scenarios in batches, and runs each in a process of its own. It judges nothing."""

import os
import re
import signal
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from ompt_lint.errors import InputError
from ompt_lint.execute.compiling import Program, Refusal, compile_all, offload_library
from ompt_lint.execute.environment import (
    OfferedTools,
    link_offload,
    scenario_environment,
    tool_environment,
)
from ompt_lint.execute.launcher import QUEUE_SECONDS, Launcher
from ompt_lint.execute.pace import NATURAL, Pace
from ompt_lint.execute.process import Ending, append_ending, ends_within, launched, stalls, wait_for
from ompt_lint.execute.program import features
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import (
    Compiler,
    Runtime,
    c_compiler_for,
    link_folder,
    prepended,
    profile,
)
from ompt_lint.model.constructs.devices import SECOND_DEVICE
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.readers import open_trace

DEFAULT_TIMEOUT = 20.0
MAX_TRACE_BYTES = 64 << 20
_EVENTS_KEPT_OF_A_HANG = 6000
NO_DEVICE_STATUS = 125
_DYING_SECONDS = 1
_GREETING = "the driver of ompt-lint"
_MISSING_SYMBOL = re.compile(r"undefined symbol: (\w+)|(version `\S+') not found")
_LACKING_LIBRARY = re.compile(r"symbol lookup error: (.+): undefined symbol")


@dataclass(frozen=True)
class Recording:
    """What one run left behind. Without a `header`, nothing was recorded.

    `said` is the first line of its standard error, and `lacked` what the loader found missing from
    the runtime. An `endless` run had more events than are kept.
    """

    program: Program
    ending: Ending
    said: str
    lacked: str = ""
    header: Header | None = None
    events: Sequence[Event] = ()
    is_endless: bool = False


@dataclass
class Runner:
    """Holds only paths, so worker processes can share one. `seconds` adds up time by activity."""

    folder: Path
    recorder: Path
    drivers: Mapping[Runtime, Path]
    environments: Mapping[Runtime, Mapping[str, str]]
    timeout: float
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    offload: Path | None = None
    offered: OfferedTools | None = None
    slow_workers: Path | None = None
    launcher: Launcher | None = None

    @contextmanager
    def timed(self, activity: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.seconds[activity] += time.perf_counter() - start

    def compile(
        self, scenarios: Sequence[Scenario], compiler: Compiler, folder: Path
    ) -> Mapping[Scenario, Program | Refusal]:
        with self.timed("compile"):
            return compile_all(scenarios, compiler, folder, self.offload)

    def run(
        self,
        scenario: Scenario,
        program: Program,
        compiler: Compiler,
        runtime: Runtime,
        pace: Pace = NATURAL,
    ) -> Recording:
        """Raises InputError if the trace cannot be read."""
        with TemporaryDirectory(dir=self.folder) as folder:
            trace = Path(folder) / "trace"
            with self.timed("run"):
                ending, output = self._execute(scenario, program, compiler, runtime, trace, pace)
            blank = Recording(program, ending, output.partition("\n")[0])
            missing = _MISSING_SYMBOL.search(output) if ending.status > 0 else None
            if missing and missing[2] and not program.is_alone:
                # The loader refuses a whole library for a version that any scenario in it needs.
                alone = self.compile([scenario], compiler, Path(folder))[scenario]
                if isinstance(alone, Program):
                    return self.run(scenario, alone, compiler, runtime, pace)
            # What the runtime itself cannot find is no missing feature: that runtime is broken.
            if missing and _is_lacked_by(runtime, output):
                return blank
            if missing and (missing[2] or trace.exists()):
                return replace(blank, lacked=missing[1] or missing[2])
            if ending.status > 0 or not trace.exists() or not trace.stat().st_size:
                return blank
            with self.timed("judge"):
                return _with_events(blank, trace, output)

    def _execute(
        self,
        scenario: Scenario,
        program: Program,
        compiler: Compiler,
        runtime: Runtime,
        trace: Path,
        pace: Pace,
    ) -> tuple[Ending, str]:
        environment = {
            **self.environments[runtime],
            **scenario_environment(scenario),
            "OMPT_LINT_TRACE": str(trace),
            "OMPT_LINT_STOP_AT_LIMIT": "1",
            "OMPT_LINT_CHAINS": "1",
            **tool_environment(scenario),
            **pace.environment,
        }
        if "target" in features(scenario):
            # In a linked program's order, so that each of the two libraries finds the other.
            preloaded = profile()["runtime"]["names"][0], self.offload or offload_library(compiler)
            environment["LD_PRELOAD"] += "".join(f":{path}" for path in preloaded if path)
            needed = 2 if SECOND_DEVICE in features(scenario) else int(bool(compiler.device))
            environment |= {"OMPT_LINT_DEVICES": str(needed)} if needed else {}
        if scenario.slows_workers and self.slow_workers:
            environment["LD_PRELOAD"] += f":{self.slow_workers}"
        start_mode = "cold" if scenario.is_cold else "warm"
        if scenario.activation and self.offered:
            self.offered.offer(scenario.activation, runtime, environment, trace.parent)
            start_mode = "offered"
        command: list[object] = [
            self.drivers[runtime],
            "linked" if runtime.is_static else runtime.path,
            self.recorder,
            program.library,
            program.function,
        ]
        command += MAX_TRACE_BYTES, start_mode
        if self.launcher:
            environment["OMPT_LINT_SECONDS"] = str(ceil(self.timeout))
            command, environment = self.launcher.around(command, environment)
        with (
            trace.with_name("output").open("w+", errors="replace") as output,
            trace.with_name("printed").open("wb") as printed,
            pace.cores(),
            launched(command, env=environment, stdout=printed, stderr=output) as process,
        ):
            start = time.monotonic()
            ending = self._await(process, output, scenario.trial_seconds)
            if ending.signal_name == "SIGXFSZ":
                # No scenario within the limits has that many events, so this one would not end.
                ending = Ending(ending.status, time.monotonic() - start)
            output.seek(0)
            return ending, output.read(4096).strip()

    def _await(
        self, process: subprocess.Popen[bytes], output: IO[str], trial: float | None
    ) -> Ending:
        if self.launcher:
            ending = self.launcher.ending(wait_for(process, QUEUE_SECONDS).status, self.timeout)
            return Ending(-signal.SIGABRT) if ending.timeout and _is_dying(output) else ending
        if trial:
            has_stalled = stalls(process, trial, self.timeout)
            return wait_for(process, 0).after(trial if has_stalled else self.timeout)
        if self.timeout > _DYING_SECONDS:
            if not ends_within(process, _DYING_SECONDS) and _is_dying(output):
                wait_for(process, 0)
                return Ending(-signal.SIGABRT)
            return wait_for(process, self.timeout - _DYING_SECONDS).after(self.timeout)
        return wait_for(process, self.timeout)


def _is_dying(output: IO[str]) -> bool:
    """A runtime that has announced its own end can hang on the way out. That is a crash."""
    return profile()["runtime"]["fatal_message"].encode() in os.pread(output.fileno(), 4096, 0)


def _is_lacked_by(runtime: Runtime, output: str) -> bool:
    library = _LACKING_LIBRARY.search(output)
    return library is not None and Path(library[1]).resolve() == runtime.path.resolve()


def _with_events(blank: Recording, trace: Path, output: str) -> Recording:
    ending = blank.ending
    append_ending(trace, ending)
    with open_trace(trace) as (header, stream):
        events = list(islice(stream, _EVENTS_KEPT_OF_A_HANG if ending.timeout else None))
    if is_endless := events[-1]["event"] != "exit" and "lost" not in events[-1]:
        last = {"thread": 0, "line": len(events) + 2, "timeout": ceil(ending.timeout or 1)}
        events.append({"event": "exit", **last})
    if said := re.search(profile()["runtime"]["warning_message"], output):
        warning = {"event": "said", "thread": 0, "line": events[-1]["line"], "text": said[0]}
        events.insert(-1, warning)
    return replace(blank, header=header, events=events, is_endless=is_endless)


@contextmanager
def open_runner(
    compilers: Sequence[Compiler],
    runtimes: Sequence[Runtime],
    timeout: float = DEFAULT_TIMEOUT,
    offload: Path | None = None,
    launcher: Launcher | None = None,
) -> Iterator[Runner]:
    """`offload` is a libomptarget to use in place of the compiler's."""
    settings = profile()["runtime"]
    prefixes = (*settings["variable_prefixes"], "OMPT_LINT_")
    # The user's own OpenMP settings would change verdicts from one shell to the next.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(prefixes)}
    with TemporaryDirectory(prefix="ompt-lint-") as name:
        folder = Path(name)
        support = Support(c_compiler_for(compilers[0]), folder)
        recorder, stand_ins = support.recorder(), support.stand_ins()
        beside = (
            [link_offload(offload, compilers, folder / "offload"), offload.parent]
            if offload
            else []
        )
        environments = {}
        for index, runtime in enumerate(runtimes):
            links = link_folder(runtime, folder / f"runtime-{index}")
            environments[runtime] = {
                **inherited,
                **settings["environment"],
                "OMP_TOOL_LIBRARIES": str(recorder),
                "LD_PRELOAD": prepended(inherited, "LD_PRELOAD", stand_ins),
                "LD_LIBRARY_PATH": prepended(inherited, "LD_LIBRARY_PATH", links, *beside),
            }
        drivers = {r: support.driver(r.path if r.is_static else None) for r in runtimes}
        for driver in set(drivers.values()):
            _check_that_it_starts(driver, compilers[0], launcher)
        runner = Runner(folder, recorder, drivers, environments, timeout, launcher=launcher)
        offered, slow = OfferedTools.build(support), support.slow_workers()
        yield replace(runner, offload=offload, offered=offered, slow_workers=slow)


def _check_that_it_starts(driver: Path, compiler: Compiler, launcher: Launcher | None) -> None:
    """Without arguments, the driver only says its name."""
    command, environment = launcher.around([driver], os.environ) if launcher else ([driver], None)
    try:
        with launched(
            command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as run:
            said = os.fsdecode(run.communicate(timeout=QUEUE_SECONDS)[0])
    except OSError as error:
        cause = f"programs for {compiler.triple} do not start here: {error.strerror}"
        raise InputError(f"{cause}; start them with --launcher") from error
    if (count := said.count(_GREETING)) != 1:
        what = f"starts {count} processes, not one" if count else "does not start a program"
        raise InputError(f"{launcher or 'this machine'} {what}: {said.strip()[:300]}")

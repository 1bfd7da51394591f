"""Compiles scenarios in batches, runs each in a process of its own, and judges the trace."""

import os
import re
import signal
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, Literal

from ompt_lint.errors import InputError
from ompt_lint.execute.compiling import OFFLOAD_LIBRARY, Program, compile_all, offload_library
from ompt_lint.execute.environment import OfferedTools, link_offload, tool_environment
from ompt_lint.execute.environment import scenario_environment as scenario_environment
from ompt_lint.execute.pace import NATURAL, Pace
from ompt_lint.execute.process import Ending, append_ending, ends_within, wait_for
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
from ompt_lint.model.choices import Choices, choices_made
from ompt_lint.model.judge import Failure, judge_run
from ompt_lint.model.scenario import Scenario, build_scenario
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.inquiry.names import names_used
from ompt_lint.trace.readers import open_trace
from ompt_lint.trace.requirements import Strictness

Verdict = Literal["pass", "fail", "unsupported", "error"]
VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "unsupported", "error")
DEFAULT_TIMEOUT = 20.0
NO_TOOL = "the runtime does not start OMPT tools"
_SLOW_LOOP = "time ran out in a huge loop, which the compiler may not have reduced to a formula"
MAX_TRACE_BYTES = 64 << 20
_EVENTS_KEPT_OF_A_HANG = 6000
_DYING_SECONDS = 1
_MISSING_SYMBOL = re.compile(r"undefined symbol: (\w+)|(version `\S+' not found)")


@dataclass(frozen=True)
class Result:
    """Events are the joint work of compiler and runtime, so a result names both."""

    scenario: Scenario
    runtime: Runtime
    compiler: Compiler
    verdict: Verdict
    reason: str = ""
    failures: Sequence[Failure] = ()
    header: Header | None = None
    events: Sequence[Event] = ()
    warnings: Sequence[Failure] = ()
    offload: Path | None = None
    used: frozenset[str] = frozenset()  # The callbacks and entry points that the run used.
    choices: Choices = field(default_factory=dict)

    @property
    def findings(self) -> list[Failure]:
        return [*self.failures, *self.warnings]


@dataclass
class Bench:
    """Holds only paths, so worker processes can share one. `seconds` adds up time by activity."""

    folder: Path
    recorder: Path
    driver: Path
    environments: Mapping[Runtime, Mapping[str, str]]
    strictness: Strictness
    timeout: float
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    offload: Path | None = None
    offered: OfferedTools | None = None
    slow_workers: Path | None = None
    _has_ompt: dict[Runtime, bool] = field(default_factory=dict)

    @contextmanager
    def timed(self, activity: str) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.seconds[activity] += time.perf_counter() - start

    def results(
        self, scenarios: Sequence[Scenario], compiler: Compiler, runtimes: Sequence[Runtime]
    ) -> Iterator[Result]:
        """Scenario by scenario, and for each the runtimes in order."""
        with TemporaryDirectory(dir=self.folder) as folder:
            with self.timed("compile"):
                programs = self.compile(scenarios, compiler, Path(folder))
            for scenario in scenarios:
                for runtime in runtimes:
                    yield self.run(scenario, programs[scenario], compiler, runtime)

    def compile(
        self, scenarios: Sequence[Scenario], compiler: Compiler, folder: Path
    ) -> Mapping[Scenario, Program | tuple[Verdict, str]]:
        return compile_all(scenarios, compiler, folder, self.offload)

    def run(
        self,
        scenario: Scenario,
        program: Program | tuple[Verdict, str],
        compiler: Compiler,
        runtime: Runtime,
        pace: Pace = NATURAL,
    ) -> Result:
        if not isinstance(program, Program):
            return Result(scenario, runtime, compiler, *program)
        with TemporaryDirectory(dir=self.folder) as folder:
            trace = Path(folder) / "trace"
            with self.timed("run"):
                ending, output = self._execute(scenario, program, runtime, trace, pace)
            with self.timed("judge"):
                blank = Result(scenario, runtime, compiler, "error", offload=self.offload)
                return self._judge(blank, program, trace, ending, output)

    def _execute(
        self, scenario: Scenario, program: Program, runtime: Runtime, trace: Path, pace: Pace
    ) -> tuple[Ending, str]:
        environment = {
            **self.environments[runtime],
            **scenario_environment(scenario),
            "OMPT_LINT_TRACE": str(trace),
            "OMPT_LINT_STOP_AT_LIMIT": "1",
            **tool_environment(scenario),
            **pace.environment,
        }
        if "target" in features(scenario):
            # In a linked program's order, so that each of the two libraries finds the other.
            preloaded = profile()["runtime"]["names"][0], OFFLOAD_LIBRARY
            environment["LD_PRELOAD"] += "".join(f":{path}" for path in preloaded)
        if scenario.slows_workers and self.slow_workers:
            environment["LD_PRELOAD"] += f":{self.slow_workers}"
        start_mode = "cold" if scenario.is_cold else "warm"
        if scenario.activation and self.offered:
            self.offered.offer(scenario.activation, environment, trace.parent)
            start_mode = "offered"
        command = [self.driver, runtime.path, self.recorder, program.library, program.function]
        with (
            trace.with_name("output").open("w+", errors="replace") as output,
            trace.with_name("printed").open("wb") as printed,
            pace.cores(),
        ):
            process = subprocess.Popen(
                list(map(str, [*command, MAX_TRACE_BYTES, start_mode])),
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=printed,
                stderr=output,
                # Out of the terminal's reach, so that Ctrl-C is never taken for a crash.
                process_group=0,
            )
            start = time.monotonic()
            ending = self._await(process, output)
            if ending.signal_name == "SIGXFSZ":
                # No scenario within the limits has that many events, so this one would not end.
                ending = Ending(ending.status, time.monotonic() - start)
            output.seek(0)
            return ending, output.read(4096).strip()

    def _starts_tools(self, blank: Result) -> bool:
        """Where the recorder is not the tool, a runtime without OMPT would look merely wrong."""
        if blank.runtime not in self._has_ompt:
            empty = build_scenario({"version": 1, "steps": []}, "empty")
            [result] = self.results([empty], c_compiler_for(blank.compiler), [blank.runtime])
            self._has_ompt[blank.runtime] = result.reason != NO_TOOL
        return self._has_ompt[blank.runtime]

    def _await(self, process: subprocess.Popen[bytes], output: IO[str]) -> Ending:
        """A runtime that has announced its own end can hang on the way out. That is a crash."""
        if self.timeout > _DYING_SECONDS:
            try:
                ended = ends_within(process, _DYING_SECONDS)
            except BaseException:
                wait_for(process, 0)
                raise
            fatal = profile()["runtime"]["fatal_message"].encode()
            if not ended and fatal in os.pread(output.fileno(), 4096, 0):
                wait_for(process, 0)
                return Ending(-signal.SIGABRT)
            ending = wait_for(process, self.timeout - _DYING_SECONDS)
            return Ending(ending.status, ending.timeout and self.timeout)
        return wait_for(process, self.timeout)

    def _judge(
        self, blank: Result, program: Program, trace: Path, ending: Ending, output: str
    ) -> Result:
        def result(verdict: Verdict, reason: str, **more: Any) -> Result:
            return replace(blank, verdict=verdict, reason=reason, **more)

        said = output.partition("\n")[0]
        recorded = trace.exists() and trace.stat().st_size > 0
        if recorded and ending.status > 0 and (missing := _MISSING_SYMBOL.search(output)):
            return result("unsupported", f"the runtime lacks {missing[1] or missing[2]}")
        if ending.status > 0 or (ending.status and not recorded):
            how = ending.signal_name or (
                "a timeout" if ending.timeout else f"status {ending.status}"
            )
            return result("error", f"the program ended with {how}: {said}".removesuffix(": "))
        if not recorded:
            return result("unsupported", NO_TOOL)
        try:
            append_ending(trace, ending)
            with open_trace(trace) as (header, stream):
                events = list(islice(stream, _EVENTS_KEPT_OF_A_HANG if ending.timeout else None))
            if "lost" in events[-1]:
                return result("error", f"events were lost: {events[-1]['lost']}")
            if endless := events[-1]["event"] != "exit":
                last = {"thread": 0, "line": len(events) + 2, "timeout": ceil(ending.timeout or 1)}
                events.append({"event": "exit", **last})
            if ending.timeout and not endless and _is_in_huge_loop(blank.scenario, events):
                return result("unsupported", _SLOW_LOOP, header=header)
            started = bool(header.about.get("library"))
            if not (started or blank.scenario.activation or ending.status):
                return result("unsupported", NO_TOOL)
            if blank.scenario.activation and not self._starts_tools(blank):
                return result("unsupported", NO_TOOL)
            for name in blank.scenario.needs if started else ():
                if not header.ever(name):
                    answer = header.callbacks.get(name, "not registered")
                    return result("unsupported", f"{name} is {answer}", header=header)
            locate = partial(program.steps_at, modules=header.modules)
            found = judge_run(blank.scenario, header, events, self.strictness, locate)
        except InputError as error:
            return result("error", f"cannot judge the trace: {error.cause}")
        failures, warnings = ([f for f in found if f.is_warning == w] for w in (False, True))
        details = {"failures": failures, "warnings": warnings, "header": header, "events": events}
        reason = said if ending.status else ""
        seen = {"used": names_used(events), "choices": choices_made(blank.scenario, events, found)}
        return result("fail" if failures else "pass", reason, **details, **seen)


def _is_in_huge_loop(scenario: Scenario, events: Sequence[Event]) -> bool:
    marks = [event for event in events if event["event"] == "mark"]
    left = {mark["token"] for mark in marks if mark["phase"] == "leave"}
    inside = (m["step"] for m in marks if m["phase"] == "enter" and m["token"] not in left)
    return any(scenario.steps[number]["huge"] for number in inside)


@contextmanager
def open_bench(
    compilers: Sequence[Compiler],
    runtimes: Sequence[Runtime],
    strictness: Strictness,
    timeout: float = DEFAULT_TIMEOUT,
    offload: Path | None = None,
) -> Iterator[Bench]:
    """`offload` is a libomptarget to use in place of the compiler's."""
    settings = profile()["runtime"]
    prefixes = (*settings["variable_prefixes"], "OMPT_LINT_")
    # The user's own OpenMP settings would change verdicts from one shell to the next.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(prefixes)}
    with TemporaryDirectory(prefix="ompt-lint-") as name:
        folder = Path(name)
        support = Support(c_compiler_for(compilers[0]), folder)
        recorder, stand_ins = support.recorder(), support.stand_ins()
        libraries = filter(None, (offload or offload_library(each) for each in compilers))
        beside = [library.parent for library in libraries]
        if offload:
            beside.insert(0, link_offload(offload, compilers, folder / "offload"))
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
        bench = Bench(folder, recorder, support.driver(), environments, strictness, timeout)
        offered, slow = OfferedTools.build(support), support.slow_workers()
        yield replace(bench, offload=offload, offered=offered, slow_workers=slow)

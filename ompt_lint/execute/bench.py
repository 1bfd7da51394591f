"""Compiles scenarios in batches, runs each in a process of its own, and judges the trace."""

import os
import re
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, Literal

from ompt_lint.errors import InputError
from ompt_lint.execute.process import Ending, append_ending, wait_for
from ompt_lint.execute.program import batch_source, entry_point, features
from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import (
    CompileError,
    Compiler,
    Runtime,
    compiler_library,
    link_folder,
    prepended,
    profile,
)
from ompt_lint.model.judge import Failure, judge_events
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import Event, Header
from ompt_lint.trace.readers import open_trace
from ompt_lint.trace.requirements import Strictness, selects

Verdict = Literal["pass", "fail", "unsupported", "error"]
VERDICTS: tuple[Verdict, ...] = ("pass", "fail", "unsupported", "error")
DEFAULT_TIMEOUT = 20.0
NO_TOOL = "the runtime does not start OMPT tools"
_SLOW_LOOP = "time ran out in a huge loop, which the compiler may not have reduced to a formula"
MAX_TRACE_BYTES = 64 << 20
_EVENTS_KEPT_OF_A_HANG = 6000
_MISSING_SYMBOL = re.compile(r"undefined symbol: (\w+)|(version `\S+' not found)")
_OFFLOAD_LIBRARY = "libomptarget.so"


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


@dataclass(frozen=True)
class Program:
    library: Path
    function: str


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
    ) -> dict[Scenario, Program | tuple[Verdict, str]]:
        programs: dict[Scenario, Program | tuple[Verdict, str]] = {}
        batches: dict[tuple[int, bool], list[Scenario]] = defaultdict(list)
        for scenario in scenarios:
            offloads = "target" in features(scenario)
            if lacking := compiler.lacks(features(scenario)):
                programs[scenario] = "unsupported", f"{compiler.name} lacks {', '.join(lacking)}"
            elif offloads and not compiler_library(compiler, _OFFLOAD_LIBRARY):
                programs[scenario] = "unsupported", f"{compiler.name} has no {_OFFLOAD_LIBRARY}"
            else:
                batches[scenario.optimize, offloads].append(scenario)
        pending = list(batches.values())
        while pending:
            batch = pending.pop()
            try:
                library = _compile(batch, compiler, Path(mkdtemp(dir=folder)))
                programs |= {s: Program(library, entry_point(i)) for i, s in enumerate(batch)}
            except CompileError as error:
                if len(batch) == 1 or "omp.h" in str(error):
                    programs |= dict.fromkeys(batch, ("error", f"does not compile: {error}"))
                else:
                    pending += batch[: len(batch) // 2], batch[len(batch) // 2 :]
        return programs

    def run(
        self,
        scenario: Scenario,
        program: Program | tuple[Verdict, str],
        compiler: Compiler,
        runtime: Runtime,
    ) -> Result:
        if not isinstance(program, Program):
            return Result(scenario, runtime, compiler, *program)
        with TemporaryDirectory(dir=self.folder) as folder:
            trace = Path(folder) / "trace"
            with self.timed("run"):
                ending, output = self._execute(scenario, program, runtime, trace)
            with self.timed("judge"):
                return self._judge(
                    Result(scenario, runtime, compiler, "error"), trace, ending, output
                )

    def _execute(
        self, scenario: Scenario, program: Program, runtime: Runtime, trace: Path
    ) -> tuple[Ending, str]:
        environment = {
            **self.environments[runtime],
            **scenario_environment(scenario),
            "OMPT_LINT_TRACE": str(trace),
            "OMPT_LINT_STOP_AT_LIMIT": "1",
            "OMPT_LINT_CALLBACKS": ",".join(scenario.callbacks),
        }
        command = [self.driver, runtime.path, self.recorder, program.library, program.function]
        with trace.with_name("output").open("w+", errors="replace") as output:
            process = subprocess.Popen(
                list(map(str, [*command, MAX_TRACE_BYTES])),
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Out of the terminal's reach, so that Ctrl-C is never taken for a crash.
                process_group=0,
            )
            start = time.monotonic()
            ending = wait_for(process, self.timeout)
            if ending.signal_name == "SIGXFSZ":
                # No scenario within the limits has that many events, so this one would not end.
                ending = Ending(ending.status, time.monotonic() - start)
            output.seek(0)
            return ending, output.read(4096).strip()

    def _judge(self, blank: Result, trace: Path, ending: Ending, output: str) -> Result:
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
            for name in blank.scenario.needs:
                if not header.ever(name):
                    answer = header.callbacks.get(name, "not registered")
                    return result("unsupported", f"{name} is {answer}", header=header)
            failures = judge_events(blank.scenario, header, events, self.strictness)
        except InputError as error:
            return result("error", f"cannot judge the trace: {error.cause}")
        details = {"failures": failures, "header": header, "events": events}
        return result("fail" if failures else "pass", said if ending.status else "", **details)


def _is_in_huge_loop(scenario: Scenario, events: Sequence[Event]) -> bool:
    marks = [event for event in events if event["event"] == "mark"]
    left = {mark["token"] for mark in marks if mark["phase"] == "leave"}
    inside = (m["step"] for m in marks if m["phase"] == "enter" and m["token"] not in left)
    return any(scenario.steps[number]["huge"] for number in inside)


def scenario_environment(scenario: Scenario) -> dict[str, str]:
    """What the scenario's program needs beyond the profile's fixed settings."""
    steps = [{**step.facts, "kind": step.kind} for step in scenario.steps.values()]
    environment: dict[str, str] = {}
    for entry in profile()["runtime"]["step_environment"]:
        if any(selects(entry["when"], step) for step in steps):
            environment |= entry["set"]
    if any(step.path.count("parallel") > 1 for step in scenario.steps.values()):
        environment["OMP_MAX_ACTIVE_LEVELS"] = str(scenario.active_levels)
    if method := scenario.document.get("reduction_method"):
        environment[profile()["runtime"]["reduction_variable"]] = method
    return environment


@contextmanager
def open_bench(
    compilers: Sequence[Compiler],
    runtimes: Sequence[Runtime],
    strictness: Strictness,
    timeout: float = DEFAULT_TIMEOUT,
) -> Iterator[Bench]:
    settings = profile()["runtime"]
    prefixes = tuple(settings["variable_prefixes"])
    # The user's own OpenMP settings would change verdicts from one shell to the next.
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(prefixes)}
    offload = [path.parent for c in compilers if (path := compiler_library(c, _OFFLOAD_LIBRARY))]
    with TemporaryDirectory(prefix="ompt-lint-") as name:
        folder = Path(name)
        support = Support(compilers[0], folder)
        recorder, stand_ins = support.recorder(), support.stand_ins()
        environments = {}
        for index, runtime in enumerate(runtimes):
            links = link_folder(runtime, folder / f"runtime-{index}")
            environments[runtime] = {
                **inherited,
                **settings["environment"],
                "OMP_TOOL_LIBRARIES": str(recorder),
                "LD_PRELOAD": prepended(inherited, "LD_PRELOAD", stand_ins),
                "LD_LIBRARY_PATH": prepended(inherited, "LD_LIBRARY_PATH", links, *offload),
            }
        yield Bench(folder, recorder, support.driver(), environments, strictness, timeout)


def _compile(batch: Sequence[Scenario], compiler: Compiler, folder: Path) -> Path:
    source, library = folder / "scenarios.c", folder / "scenarios.so"
    source.write_text(batch_source(batch), encoding="utf-8")
    wanted = {feature for scenario in batch for feature in features(scenario)}
    flags = [*compiler.flags(wanted), f"-O{batch[0].optimize}", "-fPIC"]
    flags += profile()["compilers"][compiler.family]["quiet"]
    linking = ["-shared", "-Wl,-z,lazy", "-o", str(library)]
    # The driver supplies the runtime. Offloading needs the compiler's own library as well.
    compiler.run([*flags, source, *linking, *([] if "target" in wanted else ["-nodefaultlibs"])])
    return library

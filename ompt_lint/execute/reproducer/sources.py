"""One reproducer: a scenario's program with a check, as sources, a script and a lit test."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from math import ceil
from typing import TYPE_CHECKING, Any

from ompt_lint.execute.compiling import OFFLOAD_LIBRARY, offload_library
from ompt_lint.execute.environment import scenario_environment
from ompt_lint.execute.launcher import QUEUE_SECONDS
from ompt_lint.execute.program import features
from ompt_lint.execute.reproducer.check import SIGNAL, Check
from ompt_lint.execute.reproducer.tool import NOT_PROMISED, PASSED, support_code
from ompt_lint.execute.results import Result
from ompt_lint.execute.toolchain import c_compiler_for, profile
from ompt_lint.model.code.writer import Writer
from ompt_lint.spec.header import interface_header
from ompt_lint.trace.violations import Violation
from ompt_lint.trace.wording import finding_of

if TYPE_CHECKING:
    from jinja2 import Template

_WIDTH = 96
_RUNS, _SECONDS = 10, 5
_MOST_LIT_RUNS = 30
_RUNS_FOR_EACH_SHOWING = 8
_ARCHIVES = ("libomp.a", "libiomp5.a", "libgomp.a")
_HANG_LIMIT = (
    f"__attribute__((constructor)) static void end_a_hang(void) {{ alarm({_SECONDS}); }}\n"
)


@dataclass(frozen=True)
class Reproducer:
    """Without a `check`, the script hands the scenario to ompt-lint.

    `share` is that of its runs in which the defect showed, if it was tried.
    """

    result: Result
    violation: Violation
    check: Check | None
    share: float = 1

    @property
    def program_name(self) -> str:
        return f"reproducer{profile()['languages'][self.result.compiler.language]['suffix']}"

    @cached_property
    def files(self) -> dict[str, str]:
        """What `run.sh` needs."""
        is_c = self.result.compiler.language == "c"
        head = _comment(
            self._about, prefix="!" if self.result.compiler.language == "fortran" else "//"
        )
        sources = {self.program_name: head + (self._c_source if is_c else self._program)}
        if not is_c:
            sources["tool.c"] = self._support
        if (
            self.check
            and self.check.has_tool
            and c_compiler_for(self.result.compiler).family != "clang"
        ):
            sources["omp-tools.h"] = "".join(line + "\n" for line in interface_header())
        return sources | {"run.sh": _template().render(self._script_values())}

    @property
    def lit_test(self) -> str | None:
        """For LLVM's openmp/runtime/test/ompt, whose tests have no devices."""
        scenario, compiler = self.result.scenario, self.result.compiler
        if not self.check or compiler.language != "c" or "target" in features(scenario):
            return None
        flags = [flag for flag in self._flags if flag not in ("-fopenmp", "-w")]
        # The suite keeps frame pointers, which would hide a defect of optimized code.
        flags += ["-fomit-frame-pointer"] if scenario.optimize else []
        settings = [f"{name}={value}" for name, value in self._environment("%t.log").items()]
        running = " ".join(
            ["env", *settings, "%libomp-run", *(["| FileCheck %s"] if self.check.has_tool else ())]
        )
        lines = [
            f"// RUN: %libomp-compile {' '.join(flags)} -ldl",
            *[f"// RUN: {running}"] * self._lit_runs,
            "// REQUIRES: ompt" + (", gcc" if compiler.family == "gcc" else ""),
            *(["// UNSUPPORTED: gcc"] if compiler.family != "gcc" else ()),
            *([f"// CHECK: {PASSED}"] if self.check.has_tool else ()),
        ]
        return "\n".join([*lines, "", _comment(self._about) + self._c_source])

    @property
    def _lit_runs(self) -> int:
        """A defect that comes and goes needs several, or its test would pass by luck."""
        needed = 1 if self.share == 1 else ceil(_RUNS_FOR_EACH_SHOWING / self.share)
        return min(max(needed, self.result.scenario.trial_runs), _MOST_LIT_RUNS)

    @property
    def _is_race(self) -> bool:
        """Shrinking can drop a scenario's trial, and a random scenario never had one."""
        own = (each for each in self.result.sightings if each.symptom.first == self.violation)
        is_known = any(each.deviation and each.deviation.race for each in own)
        return is_known or self.share < 1 or self.result.scenario.trial_runs > 1

    @property
    def _about(self) -> str:
        finding = finding_of(self.violation, "")
        return (
            f"{finding.message}. See {finding.reference}. {self.check.remark if self.check else ''}"
        )

    @property
    def _c_source(self) -> str:
        return f"{self._support}\n{self._program}"

    @cached_property
    def _program(self) -> str:
        scenario, check = self.result.scenario, self.check or Check(has_tool=False)
        language = self.result.compiler.language
        paints = self.violation.argument.endswith("_frame_flags")
        answers = any("record_answer" in line for line in check.declarations)
        writer = Writer(False, check.checks_result, language, check.probe, paints, answers)
        # A compiler may turn a construct into code that never calls the runtime.
        start = [] if scenario.is_cold else [writer.syntax.discard("omp_get_max_threads()")]
        main = writer.write(
            scenario,
            "main",
            start,
            [writer.syntax.discard("omp_get_max_threads()")] if scenario.is_cold else (),
        ).text
        if SIGNAL in check.before:
            main = main.replace("ompt_lint_sample", "ompt_lint_sample_by_signal")
        return (
            main
            if language == "c"
            else "".join(line + "\n" for line in writer.syntax.unit(())) + main
        )

    @cached_property
    def _support(self) -> str:
        registered, check = self.result.registered, self.check or Check(has_tool=False)
        main = (
            self._program.rpartition("main")[2]
            if self.result.compiler.language != "c"
            else self._program
        )
        may_hang = "" if check.counted else _HANG_LIMIT
        return (
            support_code(check, self.result.scenario, main + may_hang, registered) + "\n" + may_hang
        )

    @property
    def _flags(self) -> list[str]:
        scenario, compiler = self.result.scenario, self.result.compiler
        quiet = [flag for flag in compiler.settings["quiet"] if flag == "-w"]
        return [*compiler.flags(features(scenario)), f"-O{scenario.optimize}", *quiet]

    def _environment(self, log: str) -> dict[str, str]:
        scenario = self.result.scenario
        settings = {**profile()["runtime"]["environment"], **scenario_environment(scenario)}
        settings.pop("OMPT_LINT_SLOW_CALLBACK", None)
        if scenario.activation and scenario.activation.log:
            settings["OMP_TOOL_VERBOSE_INIT"] = (
                log if scenario.activation.log is True else str(scenario.activation.log)
            )
        return settings

    @property
    def _start(self) -> list[str]:
        """The command, in the folder that holds the program and the runtime."""
        runtime, launcher = self.result.runtime, self.result.launcher
        variables = {"LD_LIBRARY_PATH": ".", **self._environment("log")}
        variables |= {} if runtime.is_static else {"LD_PRELOAD": f"./{runtime.names[0]}"}
        command: Sequence[object] = ["./program"]
        if launcher:
            command, outer = launcher.around(command, variables)
            variables = {
                name: value for name, value in variables.items() if outer.get(name) == value
            }
        return ["env", *(f"{k}={v}" for k, v in variables.items()), *map(str, command)]

    def _script_values(self) -> dict[str, Any]:
        result, settings = self.result, profile()["runtime"]
        compiler = result.compiler
        offload = "target" in features(result.scenario) and (
            result.offload or offload_library(compiler)
        )
        own = compiler.library_folders
        return {
            "heading": _comment(self._about, prefix="#").rstrip(),
            "check": self.check,
            "runtime": str(result.runtime.path),
            "compiler": compiler.command,
            "language": compiler.language,
            "tool_compiler": compiler.language != "c" and c_compiler_for(compiler).command,
            "program": self.program_name,
            "flags": self._flags,
            "libraries": [
                "-ldl",
                "-lpthread",
                "-lm",
                *profile()["languages"][compiler.language].get("libraries", ()),
            ],
            "empty": settings["empty_entry_points"],
            "search": settings["search"],
            "names": _ARCHIVES if result.runtime.is_static else [*settings["names"], "libgomp.so"],
            "lacked": [n for n in settings["names"] if offload and n not in result.runtime.names],
            "prefixes": settings["variable_prefixes"],
            "links": {OFFLOAD_LIBRARY: str(offload)} if offload else {},
            "beside": [str(folder) for folder in (offload and offload.parent, *own) if folder],
            "start": shlex.join(self._start),
            "launcher": str(result.launcher or ""),
            "limit": QUEUE_SECONDS if result.launcher else 2 * _SECONDS,
            "runs": max(_RUNS, 2 * result.scenario.trial_runs),
            "is_race": self._is_race,
            "seconds": _SECONDS,
            "passed": PASSED,
            "not_promised": NOT_PROMISED,
        }


def _comment(text: str, prefix: str = "//") -> str:
    """Comment lines that no text can break out of."""
    lines: Iterator[str] = iter(textwrap.wrap(text, _WIDTH))
    return "".join(prefix + f" {line}".rstrip("\\?/& ") + "\n" for line in lines)


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["quote"] = shlex.quote
    return environment.from_string((files(__package__) / "run.sh.j2").read_text(encoding="utf-8"))

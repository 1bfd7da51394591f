"""The files of a reproducer: the scenario's program, a tool that prints, and a script."""

import shlex
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ompt_lint.execute.bench import Result
from ompt_lint.execute.compiling import OFFLOAD_LIBRARY, offload_library
from ompt_lint.execute.environment import scenario_environment, tool_environment
from ompt_lint.execute.program import features
from ompt_lint.execute.recorder_source import c_file
from ompt_lint.execute.reproducer.symptom import Symptom, symptom_of
from ompt_lint.execute.reproducer.tool import tool_source
from ompt_lint.execute.toolchain import c_compiler_for, profile
from ompt_lint.model.code.writer import Writer
from ompt_lint.model.judge import RUN_RULES, Failure, subject_event
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.context import TASK_CALLBACKS
from ompt_lint.trace.events import event_fields, settable_callbacks
from ompt_lint.trace.inquiry import inquiry_records

if TYPE_CHECKING:
    from jinja2 import Template

ID_RULES = ("wrong-binding", "id-lifetime", "mismatched-pair")
_GNU_SOURCE = "#define _GNU_SOURCE\n"
_WIDTH = 96
_RUNS, _SECONDS = 10, 5
_PRINT_RESULT = """\
#include <pthread.h>
#include <stdio.h>
static void record_result(long step, const char *what, long expected, long found) {
  printf("wrong result: %s is %ld, not %ld\\n", what, found, expected);
  exit(1);
}"""


@dataclass(frozen=True)
class Parts:
    """`others` are further files by name."""

    program: str
    tool: str
    script: str
    others: dict[str, str]


def needs_the_tool(scenario: Scenario) -> bool:
    """Whether its program calls the tool, or its start is part of the matter."""
    special = scenario.inquires or scenario.is_cold or scenario.activation or scenario.unregistered
    return bool(special) or scenario.has("ask", "sample", "finalize_tool")


def build_command(result: Result, file: str) -> str:
    """One line that builds and runs a C reproducer. `run.sh` also judges the outcome."""
    settings = [f"{name}={value}" for name, value in scenario_environment(result.scenario).items()]
    # -rdynamic lets the runtime find ompt_start_tool in the program itself.
    build = [result.compiler.command, *_flags(result), "-rdynamic", file]
    run = [f"LD_PRELOAD={shlex.quote(str(result.runtime.path))}", *settings, "./a.out"]
    return f"{shlex.join(build)} && {' '.join(run)}"


def comment(*paragraphs: str, prefix: str = "//") -> str:
    """Comment lines that no text can break out of."""
    lines = (line for text in paragraphs for line in textwrap.wrap(text, _WIDTH) or [""])
    return "".join(prefix + f" {line}".rstrip("\\?/& ") + "\n" for line in lines)


def program_source(result: Result, failure: Failure) -> str:
    """The scenario as a C `main` for any tool. It checks its own result only if that failed."""
    checks = failure.first.rule == "wrong-result"
    text = _main(result.scenario, Writer(marks=False, checks=checks))
    return "\n".join([text, _PRINT_RESULT, c_file("checks.c")]) if "ompt_lint_" in text else text


def reproducer_source(result: Result, failure: Failure, file: str = "reproducer.c") -> str:
    """The program and its tool as one C file."""
    parts = reproducer_parts(result, failure)
    return _joined(parts)


def reproducer_files(result: Result, failure: Failure) -> dict[str, str]:
    parts = reproducer_parts(result, failure)
    sources = {program_name(result): parts.program, "tool.c": parts.tool}
    if result.compiler.language == "c":
        sources = {program_name(result): _joined(parts)}
    return {**sources, **parts.others, "run.sh": parts.script}


def program_name(result: Result) -> str:
    return f"reproducer{profile()['languages'][result.compiler.language]['suffix']}"


def _joined(parts: Parts) -> str:
    return f"{parts.program}\n{parts.tool}"


def reproducer_parts(result: Result, failure: Failure) -> Parts:
    scenario, language, finding = (
        result.scenario,
        result.compiler.language,
        failure.first.finding(""),
    )
    records = {subject_event(each) for each in failure.violations}
    marks = needs_the_tool(scenario) or not records.isdisjoint({"mark", *inquiry_records()})
    writer = Writer(marks, failure.first.rule == "wrong-result", language)
    about = f"{finding.message}. See {finding.reference}."
    head = comment(
        about, "run.sh builds and runs this.", prefix="!" if language == "fortran" else "//"
    )
    program = head + _GNU_SOURCE * (language == "c") + _main(scenario, writer)
    registered = shown_callbacks(result, failure)
    compiled = settable_callbacks() if scenario.has("ask") else registered
    settings = tool_environment(scenario) if marks else None
    tool = tool_source(compiled, registered, settings, starts=not scenario.activation)
    tool = (
        _GNU_SOURCE * (language != "c") + tool + c_file("slow-workers.c") * scenario.slows_workers
    )
    printed = {*registered, *(event_fields().keys() - set(settable_callbacks()) - {"exit"})}
    symptom = None
    if failure.first.rule not in ("crash", "hang"):
        symptom = symptom_of(result, failure, printed - (set() if marks else {"mark"}))
    others = {"offered-tool.c": c_file("offered-tool.c")} if scenario.activation else {}
    return Parts(program, tool, _script(result, about, symptom), others)


def _main(scenario: Scenario, writer: Writer) -> str:
    # A compiler may turn a construct into code that never calls the runtime.
    start = [] if scenario.is_cold else [writer.syntax.discard("omp_get_max_threads()")]
    main = writer.write(scenario, "main", start).text
    calls_helpers = writer.language == "fortran" or "ompt_lint_" in main or "GOMP_" in main
    head = (
        writer.syntax.unit(()) if calls_helpers else ["#include <omp.h>", "#include <stdlib.h>", ""]
    )
    return "".join(line + "\n" for line in head) + main


def shown_callbacks(result: Result, failure: Failure) -> list[str]:
    """The callbacks that the failure is about, and those that give its ids their meaning."""
    scenario, header = result.scenario, result.header
    registered = [name for name in settable_callbacks() if header and header.ever(name)]
    # Here it may matter which others are registered.
    chosen = {"callbacks", "without"} & scenario.document.keys()
    if chosen or needs_the_tool(scenario) or failure.first.rule == "crash":
        return registered
    if failure.first.rule in RUN_RULES:
        return []
    names = {*failure.callbacks, *["control_tool"] * scenario.has("control_tool")}
    if (requirement := failure.first.requirement).monitor == "lifetime":
        # An object's state is the work of every event that can change it.
        changes = (each for each in requirement.settings["transitions"] if "to" in each)
        names |= {each["at"]["event"] for each in changes}
    if failure.first.rule not in ("missing-event", "unexpected-event") or not names:
        names |= {*TASK_CALLBACKS, "parallel_begin", "parallel_end"}
    return [name for name in registered if name in names]


def _flags(result: Result) -> list[str]:
    scenario, compiler = result.scenario, result.compiler
    quiet = [flag for flag in compiler.settings["quiet"] if flag == "-w"]
    return [*compiler.flags(features(scenario)), f"-O{scenario.optimize}", *quiet]


def _script(result: Result, about: str, symptom: Symptom | None) -> str:
    scenario, compiler, settings = result.scenario, result.compiler, profile()["runtime"]
    offload = "target" in features(scenario) and (result.offload or offload_library(compiler))
    expected = "the program runs to its end"
    if symptom:
        amount = f"at least {symptom.least}" if symptom.most is None else f"at most {symptom.most}"
        expected = f"{amount.replace('at most 0', '0')} lines with {symptom.words}"
    values: dict[str, Any] = {
        "heading": comment(about, prefix="#").rstrip(),
        "runtime": str(result.runtime.path),
        "compiler": compiler.command,
        "c_compiler": c_compiler_for(compiler).command,
        "tool_compiler": compiler.language != "c" and c_compiler_for(compiler).command,
        "program": program_name(result),
        "flags": _flags(result),
        "libraries": [
            "-ldl",
            "-lpthread",
            *profile()["languages"][compiler.language].get("libraries", ()),
        ],
        "search": settings["search"],
        "names": [*settings["names"], "libgomp.so"],
        "prefixes": settings["variable_prefixes"],
        "links": {OFFLOAD_LIBRARY: str(offload)} if offload else {},
        "beside": [str(offload.parent)] if offload else [],
        "environment": list(_environment(scenario)),
        "symptom": symptom,
        "expected": expected,
        "runs": _RUNS,
        "seconds": _SECONDS,
        "offered": {},
        "preload": [f"$work/{settings['names'][0]}"],
    }
    if activation := scenario.activation:
        sources = {"missing": None, "no-tool": "-x c /dev/null"}
        for name in activation.tools:
            if source := sources.get(name.partition("-")[2], '"$here/offered-tool.c"'):
                values["offered"][name] = source
        if activation.preloaded:
            values["preload"].insert(activation.after_runtime, f"$work/{activation.preloaded}.so")
    return _template().render(values)


def _environment(scenario: Scenario) -> Iterator[str]:
    settings = {**profile()["runtime"]["environment"], **scenario_environment(scenario)}
    yield from (f"{name}={shlex.quote(value)}" for name, value in settings.items())
    if activation := scenario.activation:
        paths = ":".join(f"$work/{name}.so" for name in activation.libraries)
        yield f'OMP_TOOL_LIBRARIES="{paths}"'
        log = '"$work/log"' if activation.log is True else activation.log
        yield from [f"OMP_TOOL_VERBOSE_INIT={log}"] * bool(log)
        yield from [f"OMP_TOOL={activation.omp_tool}"] * (activation.omp_tool != "unset")


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["quote"] = shlex.quote
    return environment.from_string((files(__package__) / "run.sh.j2").read_text(encoding="utf-8"))

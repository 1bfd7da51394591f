"""Writes the C that a reproducer's program needs: a small tool with one check, and helpers."""

import json
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from ompt_lint.execute.recorder_source import c_file
from ompt_lint.execute.reproducer.check import (
    ANSWER_PARAMETERS,
    INITIALIZER,
    PROBE,
    SIGNAL,
    START,
    Check,
)
from ompt_lint.model.scenario import Scenario
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.events import CALLBACK_PREFIX, callback_signatures, settable_callbacks

PASSED, NOT_PROMISED = "as required", "not promised"
_WIDTH = 100
# How the tool follows each thread's task and region, if a check needs them.
_TRACKING = {
    "parallel_begin": [
        "new_region = NEW_ID(parallel_data);",
        "known[new_region].below = current, known[new_region].flags = flags;",
    ],
    "parallel_end": ["known[ID(parallel_data)].ended = 1;"],
    "implicit_task": [
        "if (endpoint == ompt_scope_begin) {",
        "  uint64_t region = ID(parallel_data) ? ID(parallel_data) : NEW_ID(parallel_data);",
        "  outer[depth++] = current, current = NEW_ID(task_data);",
        "  known[current].below = known[region].below, known[current].region = region;",
        "  known[current].flags = flags;",
        "  known[current].index = flags & ompt_task_initial ? 0 : index;",
        "} else if (depth)",
        "  known[ID(task_data)].ended = 1, current = outer[--depth];",
    ],
    "task_create": ["new_task = NEW_ID(new_task_data), known[new_task].flags = flags;"],
    "task_schedule": [
        "uint64_t next = ID(next_task_data);",
        "known[ID(prior_task_data)].ended = prior_task_status == ompt_task_complete;",
        "if (next && next != current && next != known[current].below)",
        "  known[next].below = current, known[next].region = known[current].region,",
        "  known[next].index = known[current].index;",
        "current = next ? next : current;",
    ],
}
_HEADERS = {
    "dlfcn.h": r"dl(addr|sym)",
    "execinfo.h": r"backtrace",
    "omp-tools.h": r"ompt_(?!lint)",
    "omp.h": r"omp_",
    "pthread.h": r"pthread_",
    "sched.h": r"sched_",
    "signal.h": r"SIGPROF",
    "stdint.h": r"uint64_t",
    "stdio.h": r"printf|puts",
    "stdlib.h": r"calloc|exit|qsort|free",
    "string.h": r"str(cmp|str)|mem(set|mem)",
    "unistd.h": r"usleep|alarm",
}


def support_code(check: Check, scenario: Scenario, program: str, registered: Sequence[str]) -> str:
    """It goes before the program, or into its own file. `registered` are the run's callbacks."""
    own = "\n".join([*_asking(scenario, program, check), *_tool(check, scenario, registered)])
    code = "\n".join(check.declarations) + "\n" + own if check.declarations else own
    if re.search(r"ompt_lint_(expect|due|done|occupy|meet|in_thread)", code + program):
        code = c_file("checks.c") + code
    code = _with_pieces(code, program)
    entry_points = [name for name in load_interface(None).entry_points if _calls(code, name)]
    code = "".join(f"static {name}_t {_short(name)};\n" for name in entry_points) + code
    lookups = (f'  {_short(name)} = ({name}_t)lookup("{name}");\n' for name in entry_points)
    code = code.replace("\0", "".join(lookups) + "".join(_kept_for_later(code)))
    included = (
        name for name, uses in _HEADERS.items() if re.search(rf"\b({uses})", code + program)
    )
    slow = c_file("slow-workers.c") if scenario.slows_workers else ""
    return "".join(
        ["#define _GNU_SOURCE\n", *(f"#include <{name}>\n" for name in included), "\n", slow, code]
    )


def _short(entry_point: str) -> str:
    return entry_point.removeprefix("ompt_")


def _calls(code: str, entry_point: str) -> bool:
    return bool(re.search(rf"(?<![\w\"]){_short(entry_point)}\(", code))


def _kept_for_later(code: str) -> Iterator[str]:
    if "host_lookup" in code:
        yield "  host_lookup = lookup;\n"
    if "host_device_num" in code:
        yield "  host_device_num = device;\n"


def _with_pieces(code: str, program: str) -> str:
    """A piece uses only those before it."""
    for names, piece in reversed(_pieces()):
        if re.search(rf"\b({'|'.join(names)})\b", _without_text(code + program)):
            code = piece + code
    return code


def _without_text(code: str) -> str:
    return re.sub(r'"(\\.|[^"\\\n])*"|//.*|/\*.*?\*/', "", code)


@cache
def _pieces() -> list[tuple[list[str], str]]:
    text = (files(__package__) / "pieces.c").read_text(encoding="utf-8")
    parts = (part.partition("\n") for part in text.split("\n//: ")[1:])
    return [(names.split(), piece.rstrip("\n") + "\n") for names, _, piece in parts]


def _asking(scenario: Scenario, program: str, check: Check) -> Iterator[str]:
    """The recorder's own functions for the scenario's `ask` steps, if the check is about them."""
    if "ompt_lint_answer" in program:
        yield f"void ompt_lint_answer{ANSWER_PARAMETERS} {{"
        yield "  record_answer(entry, what, expected, found);\n}"
    if "ompt_lint_ask" not in program:
        return
    defined = dict(re.findall(r"(?ms)^(?=static \w+ (\w+)\()(.*?\}\n)(?=\n)", c_file("ask.c")))
    topics = sorted({step["about"] for step in scenario.steps.values() if step["about"]})
    asked = [topic for topic in topics if check.declarations and f"ask_about_{topic}" in defined]
    code = "".join(defined[f"ask_about_{topic}"] for topic in asked)
    for name, function in reversed(defined.items()):
        if not name.startswith("ask_about_") and re.search(rf"\b{name}\b", code):
            code = function + code
    yield f"{code}void ompt_lint_ask(const char *topic, long value) {{"
    yield from (f'  if (!strcmp(topic, "{topic}")) ask_about_{topic}(value);' for topic in asked)
    yield "}"


def _tool(check: Check, scenario: Scenario, registered: Sequence[str]) -> Iterator[str]:
    if not check.has_tool:
        return
    bodies = _bodies(check, scenario, registered)
    callbacks = [name for name in settable_callbacks() if name in bodies]
    for name in callbacks:
        signature = callback_signatures()[name]
        head = f"static {signature.returns} on_{name}{signature.parameter_list} {{"
        yield from _function(
            head, [*bodies[name], *([] if signature.returns == "void" else ["return 0;"])]
        )
    if PROBE in bodies:
        yield from _function("void ompt_lint_probe(void) {", bodies[PROBE])
    if SIGNAL in bodies:
        yield from _function("static void on_signal(int number) {", bodies[SIGNAL])
    ignored = [name for name in registered if check.with_all and name not in callbacks]
    head = "static int initialize(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {"
    starting = ["signal(SIGPROF, on_signal);"] if SIGNAL in bodies else []
    *lines, closing = _function(
        head,
        [*_registering(callbacks, ignored), *starting, *bodies.get(INITIALIZER, ()), "return 1;"],
    )
    yield from (lines[0], lines[1], "\0" + "\n".join(lines[2:]), closing)
    yield from _function("static void finalize(ompt_data_t *data) {", _verdict(check))
    head = "ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {"
    result = "static ompt_start_tool_result_t tool = {initialize, finalize};"
    yield from _function(head, [result, *bodies.get(START, ()), "return &tool;"])


def _bodies(check: Check, scenario: Scenario, registered: Sequence[str]) -> dict[str, list[str]]:
    bodies: dict[str, list[str]] = defaultdict(list)
    used = _without_text(
        "\n".join(
            line
            for code in (check.before, check.after)
            for lines in code.values()
            for line in lines
        )
    )
    tracking = {"thread_begin": ["own_data = thread_data;"]} if "own_data" in used else {}
    if check.with_all or re.search(r"\b(ID|known|current|task_at|region_at)\b|->value", used):
        tracking |= {name: lines for name, lines in _TRACKING.items() if name in registered}
    slow = scenario.document.get("slow_callback")
    for code in ({slow: ["usleep(2000);"]} if slow else {}, check.before, tracking, check.after):
        for place, lines in code.items():
            bodies[place] += lines
    return bodies


def _registering(callbacks: Sequence[str], ignored: Sequence[str]) -> Iterator[str]:
    for name in callbacks:
        yield f"ON({name});"
    if ignored:
        yield "int others[] = {"
        yield from textwrap.wrap(
            ", ".join(CALLBACK_PREFIX + name for name in ignored) + "};",
            _WIDTH - 2,
            initial_indent="  ",
            subsequent_indent="  ",
        )
        yield f"for (int i = 0; i < {len(ignored)}; i++)"
        yield "  set_callback(others[i], (ompt_callback_t)ignore);"


def _verdict(check: Check) -> Iterator[str]:
    if check.counted:
        bound = f"tally >= {check.least}" if check.most is None else f"tally <= {check.most}"
        yield f"puts({json.dumps(f'expected: {check.expected}')});"
        yield f'printf("found: %ld\\n%s\\n", tally, {bound} ? "{PASSED}" : "wrong");'
    else:
        yield f'puts("{PASSED}");'


def _function(head: str, body: Iterator[str] | Sequence[str]) -> list[str]:
    return ["", _wrapped(head, ","), *(_wrapped(f"  {line}", " &&") for line in body), "}"]


def _wrapped(line: str, separator: str) -> str:
    """Breaks only after the separator."""
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    first, *parts = line.split(f"{separator} ") if '"' not in line else [line]
    lines = [first]
    for part in parts:
        lines[-1] += separator
        if len(lines[-1]) + len(part) + 3 > _WIDTH:
            lines.append(indent + part)
        else:
            lines[-1] += f" {part}"
    return "\n".join(lines)

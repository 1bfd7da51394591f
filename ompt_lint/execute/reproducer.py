"""A stand-alone C file that shows a failure: the scenario's program and a tool that prints."""

import re
import textwrap
from collections.abc import Iterator

from ompt_lint.execute.bench import Result, scenario_environment
from ompt_lint.execute.program import Writer, features
from ompt_lint.execute.recorder_source import c_file, event_number, plain_type
from ompt_lint.model.judge import Failure
from ompt_lint.spec.interface import load_interface
from ompt_lint.trace.context import TASK_CALLBACKS
from ompt_lint.trace.events import ALWAYS, callback_signatures, event_fields, recording

_WIDTH = 96
RUN_RULES = ("crash", "hang", "wrong-result")
ID_RULES = ("wrong-binding", "id-lifetime", "mismatched-pair")
_PRINT_RESULT = """\
static void ompt_lint_result(long step, const char *what, long expected, long found) {
  printf("wrong result: %s is %ld, not %ld\\n", what, found, expected);
  exit(1);
}"""


def build_command(result: Result, file: str) -> str:
    scenario = result.scenario
    flags = [*result.compiler.flags(features(scenario)), f"-O{scenario.optimize}"]
    settings = [f"{name}={value}" for name, value in scenario_environment(scenario).items()]
    if result.compiler.family != "clang":
        settings.append("LD_PRELOAD=libomp.so")
    # -rdynamic lets the runtime find ompt_start_tool in the program itself.
    compile_it = " ".join([result.compiler.family, *flags, "-rdynamic", file])
    return f"{compile_it} && {' '.join([*settings, './a.out'])}"


def comment(*paragraphs: str) -> str:
    """`//` lines that no text can break out of."""
    lines = (line for text in paragraphs for line in textwrap.wrap(text, _WIDTH) or [""])
    return "".join(f"// {line}".rstrip("\\?/ ").ljust(2, "/") + "\n" for line in lines)


def program_source(result: Result, failure: Failure) -> str:
    """The scenario as `main`. It checks its own result only if that is what failed."""
    checks = failure.first.rule == "wrong-result"
    main = Writer(marks=False, checks=checks).function(result.scenario, "int main(void)")
    # A compiler may turn a construct into code that never calls the runtime.
    main = main.replace("{\n", "{\n  omp_get_max_threads(); // Starts the runtime.\n", 1)
    return "\n".join([_PRINT_RESULT, c_file("checks.h"), main] if checks else [main])


def reproducer_source(result: Result, failure: Failure, file: str = "reproducer.c") -> str:
    finding = failure.first.finding(file)
    head = comment(f"{finding.message}. See {finding.reference}.", "")
    head += f"// {build_command(result, file)}\n"
    includes = "".join(f"#include <{name}.h>\n" for name in ("omp", "stdint", "stdio", "stdlib"))
    tool = "\n".join(_tool(shown_callbacks(result, failure)))
    return f"{head}{includes}\n{program_source(result, failure)}\n{tool}\n"


def shown_callbacks(result: Result, failure: Failure) -> list[str]:
    """The callbacks that the failure is about, and those that give its ids their meaning."""
    registered = [
        name for name in result.scenario.callbacks if result.header and result.header.ever(name)
    ]
    names = {(v.wanted or v.event)["event"] for v in failure.violations}
    if (requirement := failure.first.requirement).monitor == "lifetime":
        # An object's state is the work of every event that can change it.
        changes = (each for each in requirement.settings["transitions"] if "to" in each)
        names |= {each["at"]["event"] for each in changes}
    names &= set(registered)
    if failure.first.rule in ID_RULES or not names:
        names |= {*TASK_CALLBACKS, "parallel_begin"}
    if failure.first.rule == "work-coverage":
        names |= {"work", "implicit_task"} if "dispatch" not in names else {"work"}
    # A crash may need a tool that stores its data.
    if failure.first.rule in ("hang", "wrong-result"):
        names = set()
    return [name for name in registered if name in names]


def _tool(callbacks: list[str]) -> Iterator[str]:
    always = load_interface(None).enumerators[ALWAYS].value
    yield "typedef union { uint64_t value; void *ptr; } data_t;"
    if "dependences" in callbacks:
        yield "typedef struct { data_t variable; int type; } dependence_t;"
    if callbacks:
        yield "static unsigned long ids, threads;"
        yield "static __thread unsigned long self;"
        yield "#define NEXT(counter) __atomic_add_fetch(&counter, 1, __ATOMIC_RELAXED)"
        yield "#define ID(data) (long long)(data ? data->value : -1)"
        yield '#define SHOW(text, ...) printf("thread %lu: " text "\\n", \\'
        yield "  self ? self : (self = NEXT(threads)), __VA_ARGS__), fflush(stdout)"
    for name in callbacks:
        yield from _printer(name)
    yield "static int initialize(void *(*lookup)(const char *), int device, data_t *data) {"
    if callbacks:
        yield '  int (*set)(int, void *) = (int (*)(int, void *))lookup("ompt_set_callback");'
    for name in callbacks:
        answer = f"set({event_number(name)}, (void *)on_{name})"
        yield f'  printf("{name} is %s\\n", {answer} == {always} ? "promised" : "not promised");'
    yield "  return 1;\n}"
    yield "static void finalize(data_t *data) {}"
    yield "void *ompt_start_tool(unsigned version, const char *runtime) {"
    yield "  static void *tool[3] = {(void *)initialize, (void *)finalize};"
    yield "  return tool;\n}"


def _printer(name: str) -> Iterator[str]:
    signature = callback_signatures()[name]
    formats: list[str] = []
    values: list[str] = []
    for field in (event_fields()[name].get(param.name) for param in signature.params):
        if not field or field.kind in ("address", "text", "array"):
            continue
        if field.kind == "enum":
            yield _legend(field.name, str(field.enum))
        if field.name == "instance":
            formats.append("start=%lld iterations=%lld")
            values += (f"kind > 2 ? ((long long *)instance.ptr)[{i}] : -1" for i in (0, 1))
        else:
            formats.append(f"{field.name}={'%#x' if field.kind == 'flags' else '%lld'}")
            cast = {"id": "ID({})", "flags": "{}"}.get(field.kind, "(long long){}")
            values.append(cast.format(field.name))
    params = ", ".join(f"{plain_type(param)} {param.name}" for param in signature.params)
    yield from _wrapped(f"static {signature.returns} on_{name}({params}) {{", "")
    for created in recording()["creates"].get(name, {}).get("new", ()):
        yield f"  if (!{created}->value) {created}->value = NEXT(ids);"
    yield f'  SHOW("{name} {" ".join(formats)}",'
    yield from _wrapped(", ".join(values) + ");", "       ")
    if name == "dependences":
        yield textwrap.indent(_legend("type", "ompt_dependence_type_t"), "  ")
        yield '  for (int i = 0; i < ndeps; i++) SHOW("  type=%d", deps[i].type);'
    yield "}" if signature.returns == "void" else "  return 0;\n}"


def _legend(argument: str, enum: str) -> str:
    values = load_interface(None).enums[enum].values
    legend = " ".join(f"{value}={name}" for name, value in values.items())
    return comment(f"{argument}: {legend.replace('ompt_', '')}").rstrip()


def _wrapped(code: str, indent: str) -> list[str]:
    """Breaks lines only after commas."""
    unbroken = re.sub(r"(?<!,) ", "\0", re.sub(r"\* (?=\w)", "*", code))
    lines = textwrap.wrap(
        unbroken, _WIDTH, initial_indent=indent, subsequent_indent=indent or "    "
    )
    return [line.replace("\0", " ") for line in lines]

"""Builds and exercises the small tools that the rules of this family give as examples."""

import re
from pathlib import Path

from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.exercise.campaign import exercise_tool
from ompt_lint.findings.finding import Outcome
from ompt_lint.spec.header import interface_header

# An example defines start(), and may use these.
_AROUND = """\
#include <stdlib.h>
static ompt_function_lookup_t lookup;
static void start(void);
#define ON(event, function) ((ompt_set_callback_t)lookup("ompt_set_callback"))( \\
  ompt_callback_##event, (ompt_callback_t)function)
static int initialize(ompt_function_lookup_t given, int device, ompt_data_t *data) {
  return lookup = given, start(), 1;
}
static void finalize(ompt_data_t *data) {}
static ompt_start_tool_result_t result = {initialize, finalize};
ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) { return &result; }
"""
_OPTION = re.compile(r"^// (flags|verify): (.*)", re.M)
_RUNTIME_COMMENT = "// on a real runtime"


def build_tool(source: Path, *flags: str) -> Path:
    """Compiles `source` beside an omp-tools.h that comes from spec/."""
    source.with_name("omp-tools.h").write_text("\n".join(interface_header()), encoding="utf-8")
    library = source.with_suffix(".so")
    find_compiler().run(
        ["-g", "-shared", "-fPIC", f"-I{source.parent}", *flags, source, "-o", library]
    )
    return library


def build_example(source: Path, *flags: str) -> Path:
    around = source.with_name("around.h")
    around.write_text(f"#include <omp-tools.h>\n{_AROUND}", encoding="utf-8")
    return build_tool(source, "-include", str(around), *flags)


def exercise_example(source: Path, version: str | None) -> Outcome:
    """Comments give the compiler's `flags`, a command to `verify` with, or ask for a runtime."""
    text = source.read_text(encoding="utf-8")
    options = dict(_OPTION.findall(text))
    runtimes = [find_runtime(None, find_compiler()).path] if _RUNTIME_COMMENT in text else []
    return exercise_tool(
        build_example(source, *options.get("flags", "").split()),
        version=version,
        verify=options.get("verify"),
        without=["*/*"],
        runtimes=runtimes,
        scenarios=4,
        seed=1,
        jobs=1,
        timeout=0.3,
    ).outcome()

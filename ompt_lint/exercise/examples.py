"""Builds and exercises the small tools that the rules of this family give as examples."""

from pathlib import Path

from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.exercise.campaign import exercise_tool
from ompt_lint.exercise.stand_in import interface_header
from ompt_lint.findings.finding import Outcome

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
_FLAGS_COMMENT = "// flags: "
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
    first = source.read_text(encoding="utf-8").partition("\n")[0]
    flags = first.removeprefix(_FLAGS_COMMENT).split() if first.startswith(_FLAGS_COMMENT) else []
    runtimes = [find_runtime(None, find_compiler()).path] if first == _RUNTIME_COMMENT else []
    library = build_example(source, *flags)
    return exercise_tool(
        library, version=version, runtimes=runtimes, scenarios=4, seed=1, jobs=1, timeout=0.3
    ).outcome()

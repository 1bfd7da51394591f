"""Builds the runtime once, with every bug in it and none switched on."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Any

from runtime_bugs.operators import Bug, find_bugs, planted

MOST_BUGS = 1 << 14
SECONDS_WITH_A_BUG = 8
_HEADER = """\
extern int __kmp_planted_bug;
extern char *__kmp_planted_hits;
extern void *__kmp_planted_code;
#define BUG(n) (__kmp_planted_hits[n] = 1, __kmp_planted_bug == n)
"""
# PLANTED_BUG switches a bug on. PLANTED_HITS is a folder, where each program notes what it reached.
_SWITCH = f"""
#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
static char unrecorded[{MOST_BUGS}];
int __kmp_planted_bug = -1;
char *__kmp_planted_hits = unrecorded;
void *__kmp_planted_code = (char *)ompt_pre_init + 8;
__attribute__((constructor(101))) static void switch_on(void) {{
  char path[4096];
  if (getenv("PLANTED_BUG"))
    __kmp_planted_bug = atoi(getenv("PLANTED_BUG")), alarm({SECONDS_WITH_A_BUG});
  if (!getenv("PLANTED_HITS")) return;
  snprintf(path, sizeof path, "%s/hits", getenv("PLANTED_HITS"));
  int file = open(path, O_RDWR | O_CREAT, 0666);
  if (file < 0 || ftruncate(file, sizeof unrecorded)) abort();
  __kmp_planted_hits =
      (char *)mmap(0, sizeof unrecorded, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
}}
"""
_OPTIONS = (
    "-DCMAKE_BUILD_TYPE=Release",
    "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
    "-DOPENMP_ENABLE_LIBOMPTARGET=OFF",
    "-DOPENMP_ENABLE_OMPT_TOOLS=OFF",
    "-DLIBOMP_OMPD_SUPPORT=OFF",
)


def build(llvm: Path, work: Path, compiler: str, tools: Path) -> None:
    """Leaves the build in work/build, and the list of its bugs in work/bugs.json."""
    for name in ("openmp", "cmake"):
        shutil.copytree(llvm / name, work / name, dirs_exist_ok=True)
    (work / "planted.h").write_text(_HEADER)
    cxx = compiler.replace("clang", "clang++")
    configure = ["cmake", "-G", "Ninja", "-S", work / "openmp", "-B", work / "build", *_OPTIONS]
    configure += f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_CXX_COMPILER={cxx}"
    configure += (
        f"-DCMAKE_CXX_FLAGS=-w -gline-tables-only -include {work / 'planted.h'}",
        f"-DOPENMP_LLVM_TOOLS_DIR={tools}",
    )
    configure += [f"-DOPENMP_LLVM_LIT_EXECUTABLE={tools.parent / 'build/utils/lit/lit.py'}"]
    subprocess.run(list(map(str, configure)), check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["ninja", "-C", work / "build", "libomp-needed-headers"], check=True)
    folder = work / "openmp/runtime/src"
    files = sorted(
        p for p in folder.glob("*") if p.suffix in (".cpp", ".h") and "OMPT" in p.read_text()
    )
    sources = {path: path.read_text() for path in files}
    found = [(path, bug) for path in files for bug in find_bugs(path.name, sources[path])]
    bugs = _those_that_compile(dict(enumerate(found)), sources, work)
    with (folder / "ompt-general.cpp").open("a") as stream:
        stream.write(_SWITCH)
    subprocess.run(["ninja", "-C", work / "build", "omp"], check=True, stdout=subprocess.DEVNULL)
    listed = {number: _described(path, bug, sources[path]) for number, (path, bug) in bugs.items()}
    (work / "bugs.json").write_text(json.dumps(listed, indent=0))


def _line(source: str, position: int) -> int:
    return source.count("\n", 0, position) + 1


def _described(path: Path, bug: Bug, source: str) -> dict[str, Any]:
    line = _line(source, bug.start)
    original = (
        " ".join(source[bug.start : bug.end].split()) or source.splitlines()[line - 1].strip()
    )
    return {
        "place": f"{path.name}:{line}",
        "operator": bug.operator,
        "at": original,
        "edit": bug.before,
    }


def _those_that_compile(
    bugs: dict[int, tuple[Path, Bug]], sources: dict[Path, str], work: Path
) -> dict[int, tuple[Path, Bug]]:
    """Drops bugs on lines that the compiler refuses, and those in branches that it skips."""
    commands = json.loads((work / "build/compile_commands.json").read_text())
    units = [entry for entry in commands if Path(entry["file"]) in sources]

    def compile_with(unit: Any, *flags: str) -> subprocess.CompletedProcess[str]:
        command = [*shlex.split(unit["command"].partition(" -o ")[0]), *flags, unit["file"]]
        return subprocess.run(
            command, cwd=unit["directory"], capture_output=True, text=True, check=False
        )

    failing = units
    while failing:
        for path, source in sources.items():
            path.write_text(planted(source, {n: bug for n, (p, bug) in bugs.items() if p == path}))
        errors = [
            (
                u,
                compile_with(
                    u, "-fsyntax-only", "-ferror-limit=0", "-fno-color-diagnostics"
                ).stderr,
            )
            for u in failing
        ]
        failing = [unit for unit, text in errors if "error" in text]
        pattern = r"([\w-]+\.\w+):(\d+):\d+: (?:error|note: expanded from macro)"
        refused = {(name, int(n)) for _, text in errors for name, n in re.findall(pattern, text)}
        kept = {
            number: (path, bug)
            for number, (path, bug) in bugs.items()
            if not any(
                (path.name, line) in refused
                for line in range(
                    _line(sources[path], bug.start), _line(sources[path], bug.end) + 1
                )
            )
        }
        if failing and len(kept) == len(bugs):
            raise SystemExit(next(text for _, text in errors if "error" in text)[:3000])
        bugs = kept
    texts = (compile_with(unit, "-E", "-P").stdout for unit in units)
    active = {int(n) for text in texts for n in re.findall(r"planted_bug == (\d+)", text)}
    return {number: bug for number, bug in bugs.items() if number in active}

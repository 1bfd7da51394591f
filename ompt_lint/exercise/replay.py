"""Writes a folder that shows one defect again, with a C compiler and nothing of ompt-lint."""

import re
import shlex
from pathlib import Path

from ompt_lint.exercise.defect import Defect
from ompt_lint.exercise.stage import SANITIZER_OPTIONS, Stage
from ompt_lint.exercise.stand_in import LIBRARY_FLAGS, c_source
from ompt_lint.output import write_file

_RUN = """\
#!/bin/sh
# Plays script.txt to the tool, and prints each event as it is dispatched.
#   ./run.sh        run it; the tool fails as report.txt says
#   ./run.sh gdb    run it under gdb, or under any other debugger that takes --args
# TOOL names another build of the tool, and CC another compiler.
set -e
here=$(cd "$(dirname "$0")" && pwd)
[ -n "$TOOL" ] || TOOL={tool}
TOOL=$(realpath "$TOOL")
[ -n "$CC" ] || CC={compiler}
cd "$here"
"$CC" {library_flags} stand-in.c -o stand-in.so -ldl
"$CC" {launcher_flags} launcher.c -o launcher -ldl
mkdir -p scratch
cd scratch
if [ $# -gt 0 ]; then
  export OMPT_LINT_DEBUGGER=1
  set -- "$@" --args
fi
exec "$@" env {settings} "$here/launcher" "$here/stand-in.so" "$TOOL" "$here/script.txt"
"""


def write_replay(defect: Defect, number: int, stage: Stage, compiler: str, parent: Path) -> None:
    name = "-".join(filter(None, [str(number), defect.symptom.rule, defect.symptom.incident.doing]))
    folder = defect.folder = parent / re.sub(r"[^\w.-]", "_", name)
    folder.mkdir(parents=True)
    settings = {**stage.settings, **SANITIZER_OPTIONS}
    run = _RUN.format(
        tool=shlex.quote(str(stage.tool)),
        compiler=shlex.quote(compiler),
        library_flags=shlex.join(flag for flag in LIBRARY_FLAGS if flag != "-O1"),
        launcher_flags=shlex.join(stage.launcher_flags),
        settings=shlex.join(f"{key}={value}" for key, value in settings.items()),
    )
    files = {
        "run.sh": run,
        "script.txt": defect.play.script_text(stage.timeout, commented=True),
        "scenario.yaml": defect.play.scenario.to_yaml(),
        "stand-in.c": c_source("stand_in.c"),
        "launcher.c": c_source("launcher.c"),
        "report.txt": _report(defect, stage.tool),
    }
    for file, text in files.items():
        write_file(folder / file, text)
    (folder / "run.sh").chmod(0o755)


def _report(defect: Defect, tool: Path) -> str:
    finding = defect.finding(tool)
    sections = {
        f"{finding.path}:{finding.line}: {finding.message}": [],
        f"The runtime is one of OpenMP {defect.play.version}.": [
            f"OpenMP 6.0 §{section}: {says}" for section, says in defect.reasons
        ],
        "Events that the tool got:": defect.events,
        "Stack:": list(map(str, defect.symptom.stack)),
        "The end of the tool's output:": defect.output.splitlines(),
    }
    return "\n".join(
        "".join([f"{title}\n", *(f"  {line}\n" for line in lines)])
        for title, lines in sections.items()
        if lines or not title.endswith(":")
    )

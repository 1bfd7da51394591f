"""CPU time of the loop rules beside `clang -fopenmp -fsyntax-only`, on the same files.

Usage: python benchmarks/loop_rules.py LLVM/openmp [CLANG]
"""

import resource
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ompt_lint.languages import language_of
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops.mentions import mentions_loop_directive

LINT = [sys.executable, "-m", "ompt_lint", "check", "--select", "loop", "--no-cache"]


def cpu_seconds(commands: Iterable[Sequence[str | Path]]) -> tuple[float, int]:
    """The time that the commands take, and how many of them fail."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    runs = [subprocess.run(command, capture_output=True, check=False) for command in commands]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, sum(run.returncode != 0 for run in runs)


def main(tree: Path, clang: str) -> None:
    sources = [path for path in sorted(tree.rglob("*")) if language_of(path) in ("c", "c++")]
    files = [path for path in sources if mentions_loop_directive(SourceFile.read(path))]
    includes = [f"-I{tree / 'runtime/test' / folder}" for folder in ("", "ompt")]
    peer: list[str | Path] = [clang, "-fopenmp", "-fopenmp-version=60", "-fsyntax-only", *includes]
    one = tree / "runtime/test/transform/tile/intfor.c"
    rows: dict[str, list[list[str | Path]]] = {
        "ompt-lint, the whole tree": [[*LINT, tree]],
        f"clang, its {len(files)} files with loop directives": [[*peer, path] for path in files],
        f"ompt-lint, {one.name}": [[*LINT, one]],
        f"clang, {one.name}": [[*peer, one]],
    }
    for label, commands in rows.items():
        seconds, failures = cpu_seconds(commands)
        print(f"{label:50} {seconds:6.2f} CPU s, {failures} of {len(commands)} runs failed")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2] if sys.argv[2:] else "clang-19")

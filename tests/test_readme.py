"""Every command of the README runs to its end, with its default settings, on real input."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from ompt_lint.exercise.examples import build_tool

ROOT = Path(__file__).parents[1]
BLOCKS = re.findall(r"(?ms)^```\n(.*?)^```", (ROOT / "README.md").read_text().replace("\\\n", ""))
# The first screen's command installs the package, which tests/install does.
COMMANDS = [
    commands
    for block in BLOCKS
    if (commands := re.findall(r"(?m)(?:^|\.venv/bin/)(ompt-lint .*?)(?: +#.*)?$", block))
]
CLEAN = ("--write-known", "--known", " exercise ", " record ", " trace ", " export ")
PROGRAM = """
int main(void) {
  int sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 100; i++) sum += i;
  return sum != 4950;
}
"""


@pytest.fixture
def project(clang, corpus, tmp_path):
    for name, release in {"build": 19, "llvm-16": 16, "llvm-23": 23, "intel": "intel"}.items():
        shutil.copytree(corpus(f"runtime-{release}") / "lib", tmp_path / name / "lib")
    shutil.copytree(corpus("llvm-19") / "openmp", tmp_path / "llvm-project/openmp")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copytree(ROOT / "examples/tool", tmp_path / "src")
    build_tool(
        Path(shutil.copy(ROOT / "benchmarks/planted_tool.c", tmp_path / "build/libmytool.c"))
    )
    (tmp_path / "program.c").write_text(PROGRAM)
    clang.run(["-fopenmp", "-g", tmp_path / "program.c", "-o", tmp_path / "program"])
    return tmp_path


def test_the_commands_are_found():
    assert sum(map(len, COMMANDS)) >= 12


@pytest.mark.parametrize("commands", COMMANDS, ids=[commands[0][:40] for commands in COMMANDS])
def test_the_commands_of_a_block_run_in_turn(project, commands):
    path = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"
    for command in commands:
        done = subprocess.run(
            command,
            shell=True,
            cwd=project,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
        )
        status = 0 if any(word in command for word in CLEAN) else 1
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), (
            f"{command}\n{done.stdout}{done.stderr}"
        )

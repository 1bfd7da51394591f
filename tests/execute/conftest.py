import os
import subprocess

import pytest

from ompt_lint.errors import InputError
from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.toolchain import find_compiler, find_runtime


@pytest.fixture(scope="session")
def clang():
    try:
        compiler = find_compiler("clang-19")
        find_runtime(None, compiler)
    except InputError:
        pytest.skip("needs clang-19 and libomp-19-dev")
    return compiler


@pytest.fixture(scope="session")
def whole_suite(clang):
    return run_suite(compiler=clang.command)


@pytest.fixture
def build(clang, tmp_path):
    """Compiles a C program, and returns it with an environment that finds the system's runtime."""

    def run(source, *flags):
        (tmp_path / "program.c").write_text(source)
        command = [clang.command, "-fopenmp", "-w", *flags, "program.c", "-o", "program"]
        subprocess.run(command, cwd=tmp_path, check=True)
        folder = find_runtime(None, clang).path.parent
        return tmp_path / "program", {**os.environ, "LD_LIBRARY_PATH": str(folder)}

    return run

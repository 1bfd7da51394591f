import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from ompt_lint.errors import InputError
from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.toolchain import find_compiler, find_runtime

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Under `nohup` or `&` these are ignored, which the commands that tests interrupt would inherit.
# A handler is not inherited.
for number in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["OMPT_LINT_CACHE_DIR"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def corpus():
    """`corpus("llvm-19")` or `corpus("runtime-16")`: a folder of real material, or a skip."""

    def find(name):
        root = os.environ.get("OMPT_LINT_CORPUS")
        if not root or not (Path(root) / name).is_dir():
            pytest.skip(f"needs {name} in the folder that OMPT_LINT_CORPUS names")
        return Path(root) / name

    return find


@pytest.fixture(scope="session")
def cli():
    """Runs the real command and returns the finished process."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "ompt_lint", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def tree(tmp_path):
    """Writes `{relative path: text or bytes}` and returns the folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write


@pytest.fixture(scope="session")
def clang():
    try:
        compiler = find_compiler("clang-19")
        find_runtime(None, compiler)
    except InputError:
        pytest.skip("needs clang-19 and libomp-19-dev")
    return compiler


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


@pytest.fixture(scope="session")
def whole_suite(clang):
    """On the system's runtime, with its folder on the search path."""
    return run_suite([find_runtime(None, clang).path], compiler=clang.command)

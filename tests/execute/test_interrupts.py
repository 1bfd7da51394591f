import subprocess
import sys

import pytest

from tests.samples import WRONG_KIND

# Ctrl-C at the worst moment: a worker exists, and has not yet run a line of ours.
INTERRUPTED_AT_FORK = """
import os, runpy, signal
os.register_at_fork(after_in_child=lambda: os.killpg(0, signal.SIGINT))
runpy.run_module("ompt_lint", run_name="__main__")
"""


@pytest.mark.parametrize(("command", "status"), [(["check", "--no-cache"], 130), (["fuzz"], 2)])
def test_ctrl_c_while_workers_start_prints_no_traceback(clang, tree, command, status):
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_AT_FORK, *command, "--jobs", "2"],
        cwd=tree({f"{n // 64}/{n}.cpp": WRONG_KIND for n in range(128)}),
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=60,
        check=False,
    )
    assert "Traceback" not in done.stderr
    assert done.returncode == status

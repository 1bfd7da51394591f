"""Whatever ends a command or one of its workers, nothing hangs and nothing is left."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from ompt_lint.exercise.examples import build_example
from ompt_lint.model.reference import expected_trace
from ompt_lint.model.scenario import build_scenario
from ompt_lint.pool import usable_cores
from ompt_lint.trace.events import json_lines
from tests.samples import WRONG_KIND

TOOL = "static void f(void) {}\nstatic void start(void) { ON(work, f); }\n"


def arguments_of(command, tree):
    """Each keeps the command busy for some seconds."""
    if command == "check":
        folder = tree({f"in/{n // 64}/{n}.cpp": WRONG_KIND * 40 for n in range(256)})
        return [folder / "in", "--no-cache", "--jobs", "2"]
    if command in ("trace", "export"):
        scenario = build_scenario({"version": 1, "steps": ["flush"]}, "s")
        lines = list(json_lines(*expected_trace(scenario)))
        flush = next(line for line in lines if '"event":"flush"' in line)
        text = "".join(lines).replace(flush, flush * 1_000_000)
        traces = [tree({name: text}) / name for name in "ab"]
        return [*traces, *(["--jobs", "2"] if command == "trace" else ["-o", "out/timeline"])]
    if command == "exercise":
        return [build_example(tree({"t.c": TOOL}) / "t.c"), "--time", "6", "--jobs", "2"]
    return ["--time", "6", "--jobs", "2"] if command == "fuzz" else []


@pytest.fixture
def started(tree, tmp_path):
    def start(command):
        words = [sys.executable, "-m", "ompt_lint", command, *arguments_of(command, tree)]
        (tmp_path / "out").mkdir()
        return psutil.Popen(
            list(map(str, words)),
            cwd=tmp_path,
            env={**os.environ, "TMPDIR": str(tmp_path / "out"), "UNDER_TEST": str(tmp_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    return start


def workers_of(process):
    while True:
        assert process.poll() is None
        try:
            workers = [each for each in process.children() if each.cmdline() == process.cmdline()]
        except psutil.Error:
            continue
        if len(workers) == 2:
            return workers
        time.sleep(0.02)


def left_over(folder):
    found = psutil.process_iter(["environ"])
    return [each for each in found if (each.info["environ"] or {}).get("UNDER_TEST") == str(folder)]


@pytest.mark.parametrize("command", ["check", "trace", "export", "conform", "exercise", "fuzz"])
def test_sigterm_leaves_no_process_and_no_folder(started, tmp_path, command):
    process = started(command)
    if command in ("export", "conform"):
        while not list((tmp_path / "out").iterdir()):
            time.sleep(0.02)
    else:
        workers_of(process)
    time.sleep(0.3)
    process.terminate()
    printed, _ = process.communicate(timeout=60)
    assert "Traceback" not in printed
    assert process.returncode in ((1, 2) if command in ("exercise", "fuzz") else (143,))
    assert (left_over(tmp_path), list((tmp_path / "out").iterdir())) == ([], [])


@pytest.mark.parametrize("command", ["check", "trace", "exercise"])
def test_a_killed_worker_costs_its_own_job_and_is_status_2(started, command):
    process = started(command)
    workers_of(process)[0].send_signal(signal.SIGKILL)
    printed, _ = process.communicate(timeout=120)
    assert (process.returncode, "a worker process died of SIGKILL" in printed) == (2, True)
    assert {"check": "wrong-kind", "trace": "1 not fully", "exercise": " plays"}[command] in printed


def test_the_pool_is_as_large_as_the_cores_that_the_job_was_given():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)

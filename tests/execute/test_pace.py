"""A gate is written from runs whose timing differs, so that it holds under another load."""

import os

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.pace import PACES, Pace
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_runtime
from ompt_lint.model.scenario import build_scenario
from ompt_lint.trace.requirements import Strictness

RACING = ("inquiry/slow-league", "states/idle", "states/barriers")


def on_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def selecting(*names):
    return ("conform", *(word for name in names for word in ("--select", name)))


def test_the_cores_are_given_back_after_an_error():
    before = os.sched_getaffinity(0)
    with pytest.raises(OSError), Pace(one_core=True).cores():
        during = os.sched_getaffinity(0)
        raise OSError
    assert (len(during), os.sched_getaffinity(0)) == (1, before)


def test_no_pace_breaks_a_requirement(clang, tmp_path):
    [build] = run_suite(select=["inquiry/hints"], update=tmp_path / "known").updated.builds.values()
    assert all(row.get("note") for row in build.scenarios["inquiry/hints"].findings)


def test_a_file_from_an_idle_machine_serves_on_one_core(cli, clang, tmp_path):
    known, run = tmp_path / "known.yaml", selecting(*RACING)
    assert cli(*run, "--write-known", known).returncode == 0
    done = cli(*run, "--known", known, preexec_fn=on_one_core)
    assert done.returncode == 0, done.stdout


def test_a_finding_that_needs_an_idle_worker_is_known_as_coming_sometimes(cli, clang, tmp_path):
    known, run = tmp_path / "known.yaml", (*selecting("inquiry/ordered"), "--compiler", "gcc")
    assert cli(*run, "--write-known", known).returncode == 0
    assert "sometimes: true" in (tmp_path / "known.yaml.lock").read_text()
    done = cli(*run, "--known", known, preexec_fn=on_one_core)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("pace", PACES[:5], ids=str)
def test_a_task_that_samples_lets_its_creator_go_first_at_any_pace(clang, corpus, pace):
    """Or the task would be over before its creator waits for it."""
    late = [{"task": {"steps": ["sample"]}}, *["flush"] * 20, "sample", "taskwait"]
    steps = [{"parallel": {"steps": [{"masked": {"steps": late}}]}}]
    scenario = build_scenario({"version": 1, "inquire": True, "spin": True, "steps": steps}, "late")
    runtime = find_runtime(corpus("runtime-19"), clang)
    with open_runner([clang], [runtime], 10) as runner:
        program = runner.compile([scenario], clang, runner.folder)[scenario]
        result = Examiner(runner, Strictness()).result(scenario, program, clang, runtime, pace)
    assert "states.waiting" in {each.requirement for each in result.failures}

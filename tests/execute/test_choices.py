"""The gate keeps what a runtime is free to choose, and fails when a choice changes."""

import json
import os
import subprocess
import sys

import pytest
import yaml

SELECTED = ("inquiry/hints", "inquiry/taskloop", "entry-points/after-declining", "start/log-stderr")
RUN = ("conform", *(word for name in SELECTED for word in ("--select", name)))
IMPLEMENTATION = "impl in mutex_acquire(ompt_mutex_critical)"
TASKLOOP_STATE = "state in work(ompt_work_taskloop) begin"


@pytest.fixture(scope="module")
def written(cli, clang, tmp_path_factory):
    known = tmp_path_factory.mktemp("choices") / "known.yaml"
    assert cli(*RUN, "--write-known", known).returncode == 0
    return known.read_text()


@pytest.fixture
def document(written):
    return yaml.safe_load(written)


@pytest.fixture
def questions(document):
    return document["choices"]["*"]["questions"]


@pytest.fixture
def gate(cli, document, tmp_path):
    """Runs against `document` as it then is. Returns the status and what is new."""

    def run():
        (tmp_path / "known.yaml").write_text(yaml.safe_dump(document))
        done = cli(*RUN, "--known", tmp_path / "known.yaml", "--format", "json")
        results = json.loads(done.stdout)["results"]
        return done.returncode, [line for result in results for line in result["new"]]

    return run


def test_an_unchanged_runtime_passes(gate):
    assert gate() == (0, [])


def test_the_file_has_the_answers_to_an_inactive_tool_and_the_log(questions):
    assert questions["ompt_get_task_info: the result for level 0"] == "0"
    assert questions["line 11 of the log"] == "Opening 4-accepts.so... Success. "
    assert questions["a return address in the runtime"] == "on the stack"


def test_a_changed_choice_fails_with_its_step_and_both_answers(gate, questions):
    questions[IMPLEMENTATION] = {"usual": "any", "but": {"inquiry/hints": {5: "7"}}}
    line = f"critical[5]: {IMPLEMENTATION} was 7, and is now 2 (a choice of the runtime)"
    assert gate() == (1, [line])


def test_a_choice_that_varied_may_have_any_listed_value_and_no_other(gate, questions):
    questions[IMPLEMENTATION] = {"usual": "any", "but": {"inquiry/hints": {5: ["2", "7"]}}}
    assert gate() == (0, [])
    questions[IMPLEMENTATION]["but"]["inquiry/hints"][5] = ["6", "7"]
    line = f"critical[5]: {IMPLEMENTATION} was 6 or 7, and is now 2 (a choice of the runtime)"
    assert gate() == (1, [line])


def test_a_scenario_or_a_question_that_the_file_lacks_is_not_compared(gate, document, questions):
    questions[IMPLEMENTATION] = "7"
    document["choices"]["*"]["scenarios"].remove("inquiry/hints")
    del questions[TASKLOOP_STATE]
    assert gate() == (0, [])


def test_a_fix_may_change_the_choices_of_its_scenario(gate, document, questions):
    questions[TASKLOOP_STATE] = "ompt_state_idle"
    assert gate()[0] == 1
    mended = {"scenario": "inquiry/taskloop", "requirement": "tasks.flags", "found": {"x": {1: 1}}}
    document["failures"].append(mended)
    assert gate() == (0, [])


def test_a_malformed_choice_is_refused_with_its_line(cli, document, questions, tmp_path):
    questions[IMPLEMENTATION] = {"usual": "1"}
    (tmp_path / "known.yaml").write_text(yaml.safe_dump(document))
    done = cli(*RUN, "--known", tmp_path / "known.yaml")
    assert (done.returncode, "known.yaml:" in done.stderr, "but" in done.stderr) == (2, True, True)


def test_a_file_from_a_machine_with_one_core_serves_on_more(cli, clang, tmp_path):
    known, run = tmp_path / "known.yaml", ("conform", "--select", "inquiry/teams")
    one = {min(os.sched_getaffinity(0))}
    command = [sys.executable, "-m", "ompt_lint", *run, "--write-known", known]
    subprocess.run(
        command, check=True, capture_output=True, preexec_fn=lambda: os.sched_setaffinity(0, one)
    )
    assert cli(*run, "--known", known).returncode == 0

"""What is not the tool's fault is not blamed on it, and does not cost what was found."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler
from ompt_lint.exercise.campaign import exercise_tool
from ompt_lint.exercise.draw import Deck
from ompt_lint.exercise.examples import build_example
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.profile import liberties
from ompt_lint.exercise.staging import set_stage
from ompt_lint.exercise.trial import try_play
from ompt_lint.exercise.truth import truth_text
from ompt_lint.pool import map_jobs, usable_cores
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.events import default_callbacks

CALLS = "static int n;\nstatic void f(void) { %s; }\nstatic void start(void) { ON(%s, f); }\n"
FEW = {"scenarios": 12, "seed": 1, "seconds": 300, "timeout": 10}


@pytest.fixture
def tool(tmp_path):
    def build(statement, event="task_create", name="t.c"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("#include <unistd.h>\n" + CALLS % (statement, event))
        return build_example(tmp_path / name)

    return build


def play_random_scenarios(job):
    stage, first = job
    deck = Deck(2026, VERSIONS, frozenset(liberties()), frozenset(default_callbacks()))
    refused = []
    for number in range(first, first + 100):
        plays = list(deck.plays_of(deck.random_scenario(Random(number)), Random(number)))
        play = next((each for each in plays if each.deviations), plays[0])
        json.loads(truth_text(play, 0))
        if "done" not in try_play(stage, play).report.said:
            refused.append(number)
    return refused


def test_the_stand_in_reads_and_plays_5000_random_scenarios(tool, tmp_path):
    stage = set_stage(tool("n++"), Support(None, tmp_path), (), 20)
    jobs = [(stage, first) for first in range(0, 5000, 100)]
    assert [refused for _, refused in map_jobs(play_random_scenarios, jobs, usable_cores())] == [
        []
    ] * 50


def test_a_fault_of_ours_costs_its_play_alone(tool, monkeypatch):
    real = Play.script_text

    def spoiled(play, *arguments, **options):
        text = real(play, *arguments, **options)
        return text.replace("ROUND 1", "ROUND False") if play.seed % 5 == 1 else text

    monkeypatch.setattr(Play, "script_text", spoiled)
    outcome = exercise_tool(tool("abort()"), **FEW).outcome()
    assert [finding.rule for finding in outcome.findings] == ["exercise/crash"]
    assert (outcome.exit_status(), "'False' for a number" in outcome.unchecked[0].cause) == (
        2,
        True,
    )


@pytest.mark.parametrize("child", ["exit(0)", "abort()", "return"])
def test_a_child_that_the_tool_forks_may_end_as_it_likes(tool, child):
    library = tool(f"if (!n++ && !fork()) {child}; usleep(n < 2 ? 20000 : 0)", "thread_begin")
    assert exercise_tool(library, **FEW | {"scenarios": 2}).outcome().exit_status() == 0


@pytest.mark.parametrize(
    ("sanitizer", "statement", "says"),
    [("thread", "n++", "data race"), ("undefined", "n += 0x7fffffff", "2147483647 + 2147483647")],
)
def test_gcc_s_sanitizers_are_heard(tool, tmp_path, sanitizer, statement, says):
    library = tool(statement)
    flags = ["-g", "-shared", "-fPIC", f"-I{tmp_path}", "-include", tmp_path / "around.h"]
    find_compiler("gcc").run([*flags, f"-fsanitize={sanitizer}", tmp_path / "t.c", "-o", library])
    result = exercise_tool(library, compiler="gcc", **FEW)
    [finding] = result.outcome().findings
    assert (says in finding.message, result.cases[0].failure.stack[0].function) == (True, "f")


def test_a_runtime_that_dies_as_it_loads_is_no_pass(tool, tmp_path):
    runtime = tool("}\n__attribute__((constructor)) void die(void) { abort()", name="rt/libomp.c")
    outcome = exercise_tool(tool("n++"), runtimes=[runtime], **FEW).outcome()
    assert (outcome.exit_status(), outcome.findings) == (2, [])
    assert "even in an empty program" in outcome.unchecked[0].cause


@pytest.mark.parametrize("folder", ["a=b", "caf\udce9 $x"])
def test_a_replay_runs_under_any_path(tool, tmp_path, folder):
    (tmp_path / folder).mkdir()
    library = shutil.copy(tool("abort()"), tmp_path / folder)
    [case] = exercise_tool(Path(library), folder=tmp_path / folder / "out", **FEW).cases
    assert subprocess.run([case.folder / "run.sh"], capture_output=True).returncode == -6

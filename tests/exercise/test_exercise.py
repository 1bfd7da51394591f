import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from ompt_lint.execute.support import Support
from ompt_lint.execute.toolchain import find_compiler, find_runtime
from ompt_lint.exercise.campaign import exercise_tool
from ompt_lint.exercise.draw import scenario_of
from ompt_lint.exercise.examples import build_tool
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.staging import set_stage
from ompt_lint.exercise.trial import try_play
from ompt_lint.triage.expectations import read_expectations

PLANTED = Path(__file__).parents[2] / "benchmarks/planted_tool.c"
READS_NEXT_TASK = """\
#include <stdio.h>
static void on_switch(ompt_data_t *prior, ompt_task_status_t status, ompt_data_t *next) {
  if (status != ompt_task_early_fulfill && status != ompt_task_late_fulfill) next->value++;
}
static void start(void) { ON(task_schedule, on_switch), fopen("litter", "w"); }
"""


def test_a_crash_is_shrunk_cited_replayed_and_then_known(tool, exercise, tmp_path):
    library = tool(READS_NEXT_TASK)
    done = exercise(library, "--format", "json")
    report = json.loads(done.stdout)
    [finding] = report["findings"]
    assert (done.returncode, report["version"], finding["rule"]) == (1, 1, "exercise/crash")
    assert (Path(finding["path"]).name, finding["line"]) == ("my tool.c", 3)
    assert finding["reference"] == "OpenMP 6.0 §34.5.2"
    assert ["ompt_taskwait_complete" in event for event in finding["events"]] == [True]
    assert "clang/untied-switch" in [each["id"] for each in report["deviations"]]
    assert "clang/static-chunks" not in [each["id"] for each in report["deviations"]]
    assert not (tmp_path / "litter").exists()

    replay = tmp_path / finding["replay"] / "run.sh"
    crashed = subprocess.run([replay], capture_output=True, text=True, check=False)
    assert (crashed.returncode, "next_task_data=NULL" in crashed.stderr) == (-11, True)

    assert exercise(library, "--write-known", "known.yaml").returncode == 0
    moved = tool("\n\n" + READS_NEXT_TASK)
    done = exercise(moved, "--known", "known.yaml")
    assert (done.returncode, "1 known findings" in done.stdout) == (0, True)
    mended = tool(READS_NEXT_TASK.replace("if (status", "if (next && status"))
    assert subprocess.run([replay], env={**os.environ, "TOOL": mended}, check=False).returncode == 0


def test_spec_narrows_the_runtime(tool, exercise, tmp_path):
    done = exercise(tool(READS_NEXT_TASK), "--spec", "5.0")
    assert (done.returncode, "as OpenMP 5.0," in done.stdout) == (0, True)
    assert not (tmp_path / "ompt-exercise").exists()


@pytest.mark.parametrize(
    ("bug", "says", "liberties"),
    [
        ("", None, None),
        ("keeps-the-region's-data", "uses the memory of an ended region", None),
        ("exit-handler-runs-last", "in its finalizer", ["finalized-at-exit"]),
        ("return-address-is-given", "codeptr_ra may be NULL", ["null-return-addresses"]),
        ("sometimes-is-always", "any event may be left out (sync_region)", ["skipped-events"]),
    ],
)
def test_a_planted_bug_is_found_with_the_liberty_it_needs(
    tmp_path, monkeypatch, bug, says, liberties
):
    monkeypatch.setenv("PLANTED_BUG", bug)
    library = build_tool(Path(shutil.copy(PLANTED, tmp_path)))
    result = exercise_tool(library, scenarios=32, seed=2, seconds=300, timeout=10)
    assert [says in finding.message for finding in result.outcome().findings] == [True] * bool(bug)
    assert not liberties or result.cases[0].play.taken == liberties


HOLDS_A_LOCK_WITH_THE_PROGRAM = """\
#include <pthread.h>
static pthread_mutex_t lock;
static void on_acquired(void) { pthread_mutex_lock(&lock); }
static void on_released(void) { pthread_mutex_unlock(&lock); }
static void start(void) { ON(mutex_acquired, on_acquired), ON(mutex_released, on_released); }
"""


def test_waiting_for_a_release_that_is_on_its_way_is_no_hang(tool, tmp_path):
    stage = set_stage(tool(HOLDS_A_LOCK_WITH_THE_PROGRAM), Support(None, tmp_path), (), 10)
    scenario = scenario_of([{"parallel": {"threads": 4, "steps": ["critical"]}}], "s")
    plays = (Play(scenario, "6.0", order, 0, frozenset(["late-release"])) for order in range(20))
    trials = [try_play(stage, play) for play in plays]
    assert {trial.status for trial in trials} == {"judged", "cut short"}
    assert not any(trial.failures for trial in trials)


FINALIZES_ON_COMMAND = """\
#include <assert.h>
static int threads, has_ended;
static void on_begin(void) { threads++; }
static void on_end(void) { assert(!has_ended), threads--; }
static int on_command(void) {
  ((ompt_finalize_tool_t)lookup("ompt_finalize_tool"))();
  return assert(!threads), has_ended = 1;
}
static void start(void) {
  ON(thread_begin, on_begin), ON(thread_end, on_end), ON(control_tool, on_command);
}
"""


def test_a_tool_that_finalizes_early_sees_every_thread_end_and_nothing_after(tool, tmp_path):
    stage = set_stage(tool(FINALIZES_ON_COMMAND), Support(None, tmp_path), (), 10)
    scenario = scenario_of(
        [{"parallel": {"threads": 3}}, "control_tool", {"parallel": {"threads": 5}}], "s"
    )
    for order, taken in enumerate([(), ("late-workers",), ("short-lived-workers",)] * 3):
        trial = try_play(stage, Play(scenario, "6.0", order, 0, frozenset(taken)))
        assert (trial.failures, "done" in trial.report.said) == ([], True), trial.report.output


COUNTS = """\
static long count;
static void on_create(void) { %s; }
static void start(void) { ON(task_create, on_create); }
"""


@pytest.mark.parametrize(
    ("statement", "races"), [("count++", 1), ("__sync_fetch_and_add(&count, 1)", 0)]
)
def test_thread_sanitizer_sees_callbacks_that_nothing_orders(
    clang, tool, tmp_path, statement, races
):
    stage = set_stage(
        tool(COUNTS % statement, "-fsanitize=thread"), Support(None, tmp_path), (), 10
    )
    scenario = scenario_of([{"parallel": {"threads": 3, "steps": ["task"]}}], "s")
    trials = (try_play(stage, Play(scenario, "6.0", order)) for order in range(8))
    found = {failure.what for trial in trials for failure in trial.failures}
    assert list(found) == ["ThreadSanitizer: data race"] * races


def test_each_finding_says_whether_a_real_runtime_provokes_it(clang, tool):
    two_bugs = """\
    static void on_task(int end, ompt_data_t *region, void *task, int size, int index, int flags) {
      if (!(flags & ompt_task_initial)) region->value++;
    }
    static void on_thread(ompt_thread_t type) { if (type > ompt_thread_worker) abort(); }
    static void start(void) { ON(implicit_task, on_task), ON(thread_begin, on_thread); }
    """
    runtime = find_runtime(None, clang).path
    result = exercise_tool(tool(two_bugs), scenarios=30, seed=1, runtimes=[runtime], seconds=300)
    provoked, allowed, *others = result.outcome().findings
    assert {finding.rule for finding in others} <= {"exercise/runtime-fails"}
    assert f"{runtime} provokes it in" in provoked.message
    assert f"the specification allows it, and {runtime} did not provoke it" in allowed.message


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("int other;", "does not export ompt_start_tool"),
        ("void *ompt_start_tool(void) { return 0; }", "ompt_start_tool returned NULL"),
        ("void absent(void); void *ompt_start_tool(void) { absent(); }", "nothing defines absent"),
        ("extern int absent; void *ompt_start_tool(void) { return &absent; }", "cannot be loaded"),
        (
            'void *ompt_start_tool(void) { puts("no licence"); exit(1); }',
            "'no licence'",
        ),
        (
            "int i() { return 1; } void *r[3] = {i, i}; void *ompt_start_tool() { return r; }",
            "no callback",
        ),
    ],
)
def test_what_is_no_working_tool_is_status_2(exercise, tmp_path, code, cause):
    (tmp_path / "t.c").write_text(f"#include <stdio.h>\n#include <stdlib.h>\n{code}")
    done = exercise(build_tool(tmp_path / "t.c", "-w"))
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_missing_dependency_and_a_source_file_are_named(tool, exercise, tmp_path, monkeypatch):
    find_compiler().run(["-shared", "-x", "c", os.devnull, "-o", tmp_path / "libgone.so"])
    library = tool(READS_NEXT_TASK, f"-L{tmp_path}", "-Wl,--no-as-needed", "-lgone")
    assert "needs libgone.so" in exercise(library).stderr
    assert "not a shared library" in exercise(tmp_path / "my tool.c").stderr
    assert "not an empty folder" in exercise(library, "-o", tmp_path).stderr
    assert "did you mean 'late-workers'" in exercise(library, "--without", "late-worker").stderr
    monkeypatch.setenv("LD_LIBRARY_PATH", ".")
    assert exercise(library, scenarios=4).returncode == 1


def test_a_file_of_version_1_still_accepts_its_findings(tool):
    stored = Path(__file__).with_name("stored")
    known = read_expectations(stored / "known-version-1.yaml")
    library = tool((stored / "faulty.c").read_text())
    result = exercise_tool(library, known=known, scenarios=24, seed=1, seconds=300, timeout=10)
    assert (result.outcome().findings, sorted(result.tally.known)) == ([], list(range(6)))

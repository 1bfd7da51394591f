"""The truth of a play, its clock, and the user's command that compares them with the tool's."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from ompt_lint.errors import InputError
from ompt_lint.exercise.draw import scenario_of
from ompt_lint.exercise.examples import build_tool
from ompt_lint.exercise.play import Play
from ompt_lint.exercise.trial import try_play
from ompt_lint.exercise.truth import measures, truth_text
from ompt_lint.report.exercise import render

ROOT = Path(__file__).parents[2]
PROFILER = (ROOT / "examples/profiler/profiler.c").read_text()
VERIFY = shlex.join([sys.executable, "-S", str(ROOT / "examples/profiler/verify.py")])
COUNTS_THREADS = """\
#include <stdio.h>
static void on_thread(void) { puts("thread"); }
static int on_command(void) { return 0; }
static void start(void) { ON(thread_begin, on_thread), ON(control_tool, on_command); }
"""


def profiler(folder, text):
    (folder / "profiler.c").write_text(text)
    return build_tool(folder / "profiler.c")


def test_the_example_profiler_agrees_with_the_truth(search, tmp_path):
    result = search(profiler(tmp_path, PROFILER), 24, verify=VERIFY)
    assert (result.outcome().findings, result.outcome().exit_status()) == ([], 0)
    assert result.tally.counts["verified"] > 100


def test_the_manual_s_wrong_time_is_shrunk_and_replayed(search, tmp_path):
    result = search(profiler(tmp_path, PROFILER.replace("_Thread_local ", "")), verify=VERIFY)
    [case], [finding] = result.cases, result.outcome().findings
    assert (finding.rule, finding.severity) == ("exercise/wrong-result", "error")
    assert "nanoseconds of mutex_waits" in finding.message
    assert (case.is_shrunk, case.liberties, len(case.play.scenario.steps) <= 4) == (True, [], True)
    assert "= program: [{parallel:" in render(result, "text")

    refused = subprocess.run([case.folder / "run.sh"], capture_output=True, text=True)
    assert (refused.returncode, case.failure.what in refused.stderr) == (1, True)
    mended = {**os.environ, "TOOL": profiler(tmp_path, PROFILER)}
    assert subprocess.run([case.folder / "run.sh"], env=mended, capture_output=True).returncode == 0


def test_the_truth_counts_what_the_program_does():
    team = {"threads": 3, "steps": ["task", "critical", {"single": {}}, "lock", "taskwait"]}
    steps = [{"parallel": team}, {"teams": {"teams": 2}}, {"target": {"elements": 5}}]
    expected = {
        **{"parallel_regions": 2, "leagues": 1, "initial_tasks": 3, "implicit_tasks": 3},
        **{"explicit_tasks": 4, "target_tasks": 1, "singles": 1, "taskwaits": 3, "barriers": 8},
        **{"locks": 3, "lock_acquisitions": 3, "mutex_acquisitions": 6, "samples": 7},
        **{"target_regions": 1, "kernels": 1, "transfers": 2, "transferred_bytes": 40},
    }
    for order, version in enumerate(["5.0", "5.1", "5.2", "6.0"]):
        truth = json.loads(truth_text(Play(scenario_of(steps, "s"), version, order), 7))
        assert (truth["version"], truth["counts"]) == (1, truth["counts"] | expected)
        assert len(truth["by_thread"]) == truth["counts"]["threads"]


def test_the_manual_lists_every_part_of_the_truth():
    page = (ROOT / "docs/exercise.md").read_text()
    for name in {*measures()["counts"], *measures()["times"]}:
        said = (measures()[part].get(name, {}).get("says", "") for part in ("counts", "times"))
        assert "| `{}` | {} | {} |".format(name, *said).replace("|  |", "| |") in page


READS_CLOCKS = """\
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
double omp_get_wtime(void);
static long now(void) { struct timespec t; struct timeval v; return %s; }
static void on_begin(void *task, void *frame, ompt_data_t *region) { region->value = now(); }
static void on_end(ompt_data_t *region) { printf("%%ld", now() - region->value); }
static void start(void) {
  for (long calibration = now(); now() < calibration + 20000000;) {}
  ON(parallel_begin, on_begin), ON(parallel_end, on_end);
}
"""


@pytest.mark.parametrize(
    "reading",
    [
        "clock_gettime(CLOCK_MONOTONIC_RAW, &t), t.tv_sec * 1000000000 + t.tv_nsec",
        "timespec_get(&t, TIME_UTC), t.tv_sec * 1000000000 + t.tv_nsec",
        "gettimeofday(&v, 0), v.tv_sec * 1000000000 + v.tv_usec * 1000",
        "omp_get_wtime() * 1e9 + 0.5",
    ],
)
def test_each_clock_gives_the_true_time_after_the_tool_has_calibrated(tool, staged, reading):
    play = Play(scenario_of(["parallel"], "s"), "6.0", 3)
    report = staged(tool(READS_CLOCKS % reading), verify="true").perform(play)
    assert int(report.output) == json.loads(truth_text(play, 0))["nanoseconds"]["parallel_regions"]


def test_a_play_is_not_verified_if_the_tool_could_not_know(tool, staged):
    stage = staged(tool(COUNTS_THREADS), verify="false")
    play = Play(scenario_of(["control_tool", {"teams": {"teams": 1}}], "s"), "6.0")
    assert [each.what for each in try_play(stage, play).failures] == ["it ends with status 1"]
    for change in (
        {"answers": (("work", "refused-callbacks"),)},
        {"deviations": frozenset(["clang/one-team"])},
        {"liberties": frozenset(["standard-commands"])},
    ):
        assert try_play(stage, replace(play, **change)).failures == []


def test_refusals_that_differ_only_in_numbers_are_one_finding(tool, search):
    lines = 'n=$(wc -l <"$OMPT_LINT_OUTPUT")'
    verify = f'{lines}; [ $n -lt 2 ] || {{ echo "$n threads in $PWD, 0x$n.5" >&2; exit 3; }}'
    [case] = search(tool(COUNTS_THREADS), verify=verify, folder=None).cases
    assert case.failure.what.startswith("2 threads in scratch")


@pytest.mark.parametrize(
    ("command", "cause"),
    [("sh check.sh", "needs a full path"), ("no-such-command", "cannot be run"), (" ", "needs a")],
)
def test_a_command_that_cannot_run_is_no_finding(
    tool, search, tmp_path, monkeypatch, command, cause
):
    (tmp_path / "check.sh").write_text("true")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=cause):
        search(tool(COUNTS_THREADS), verify=command)

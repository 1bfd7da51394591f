"""`record` on programs that repeat themselves: `--limit`, rare inquiries and a full disk."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from ompt_lint.trace.check import check_traces
from ompt_lint.trace.readers import open_trace

LIMIT = 1_000_000
# The runtime dispatches one section for each thread, in every execution.
START = """
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
omp_lock_t kept;
int sum, tasks;
void step(int round, int rounds) {
  #pragma omp for schedule(dynamic) reduction(+ : sum)
  for (int i = 0; i < 4; i++) {
    #pragma omp task
    {
      #pragma omp critical
      tasks++;
    }
    sum++;
  }
  if (round == rounds - 7) {
    #pragma omp sections
    {
      #pragma omp section
      sum = 1;
      #pragma omp section
      tasks = 1;
      #pragma omp section
      sum = 2;
      #pragma omp section
      tasks = 2;
    }
  }
  #pragma omp master
  {
    if (round % 1000 == 0) omp_set_lock(&kept);
    if (round % 1000 == 500) omp_unset_lock(&kept);
    if (round == rounds - 1 && getenv("CRASH")) raise(SIGSEGV);
  }
}
int main(void) {
  enum { ROUNDS = 6000 };
  omp_init_lock(&kept);
"""
END = "\n  omp_destroy_lock(&kept);\n}"
SHAPES = {
    "regions": """for (int round = 0; round < ROUNDS; round++) {
      #pragma omp parallel num_threads(2 + round / 100 % 2)
      step(round, ROUNDS);
    }""",
    "one region": """#pragma omp parallel num_threads(3)
      for (int round = 0; round < ROUNDS; round++) step(round, ROUNDS);""",
    "long regions": """for (int outer = 0; outer < ROUNDS; outer += 40) {
      #pragma omp parallel num_threads(2)
      for (int round = outer; round < outer + 40; round++) step(round, ROUNDS);
    }""",
    "nested regions": """for (int round = 0; round < ROUNDS; round++) {
      #pragma omp parallel num_threads(2)
      {
        #pragma omp parallel num_threads(2)
        sum = 0;
        step(round, ROUNDS);
      }
    }""",
}


@pytest.fixture
def record(build, cli, corpus, tmp_path):
    def run(shape, *options, name="run.ompt", **variables):
        program, environment = build(START + SHAPES[shape] + END, "-g")
        variables |= {"OMP_WAIT_POLICY": "passive", "OMP_MAX_ACTIVE_LEVELS": "2"}
        options = "--runtime", corpus("runtime-23"), "-o", tmp_path / name, *options
        return cli("record", *options, "--", program, env=environment | variables), tmp_path / name

    return run


def causes(path):
    outcome = check_traces([path])
    assert outcome.unchecked == []
    return {each.deviation or each.requirement for each in outcome.findings}


def last_events(path):
    with open_trace(path) as (_, events):
        return [event["event"] for event in events][-3:]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_limit_keeps_a_late_rare_construct_and_the_end(record, cli, shape):
    done, trace = record(shape, "--limit", "1M")
    assert done.returncode == 0, done.stderr
    assert "events of repeated regions were left out" in done.stderr
    assert LIMIT / 2 < trace.stat().st_size <= LIMIT
    assert causes(trace) == {"clang/sections-dispatch"}
    assert last_events(trace) == ["thread_end", "finalize", "exit"]
    [extent] = json.loads(cli("trace", trace, "--format", "json").stdout)["traces"]
    assert extent["omitted_events"] > 10 * extent["events"] > 0


def test_a_limit_keeps_the_events_before_a_crash(record):
    done, trace = record("regions", "--limit", "1M", CRASH="1")
    assert done.returncode == 1
    assert causes(trace) == {"clang/sections-dispatch", "run.no-crash", "tool.finalized"}
    with open_trace(trace) as (_, events):
        *_, last = (event for event in events if event["thread"] == 1)
    assert last["event"] == "masked"


def test_a_limit_holds_for_json_lines_and_the_report_says_what_is_missing(record, cli):
    done, trace = record("regions", "--limit", "4MB", name="run.jsonl")
    assert done.returncode == 0, done.stderr
    assert trace.stat().st_size <= 4 * LIMIT
    assert "; --limit left out the repeats" in cli("trace", trace).stdout


def test_what_is_no_repeat_of_a_region_stops_at_the_limit_and_says_so(build, cli, tmp_path):
    program, environment = build((Path(__file__).parents[2] / "benchmarks/task_tree.c").read_text())
    trace = tmp_path / "run.ompt"
    done = cli("record", "--limit", "1M", "-o", trace, "--", program, 20000, env=environment)
    assert (done.returncode, "the limit was reached" in done.stderr) == (2, True)
    assert trace.stat().st_size <= LIMIT
    outcome = check_traces([trace])
    assert outcome.findings == []
    assert "the limit was reached" in outcome.unchecked[0].cause


@pytest.mark.parametrize(("size", "message"), [("lots", "is no size"), ("20k", "at least 150k")])
def test_a_wrong_limit_is_refused(cli, tmp_path, size, message):
    done = cli("record", "--limit", size, "-o", tmp_path / "run.ompt", "--", "true")
    assert (done.returncode, message in done.stderr) == (2, True)


def test_rare_inquiries_find_the_causes_that_all_of_them_do(record):
    _, rare = record("long regions", "--inquire", "--limit", "2M")
    _, every = record("long regions", "--inquire-always", "--limit", "4M", name="every.ompt")
    assert causes(rare) == causes(every) > {"clang/sections-dispatch", "clang/no-enter-frame"}
    shares = []
    for trace in (rare, every):
        with open_trace(trace) as (_, events):
            names = [event["event"] for event in events]
        shares.append(names.count("thread_info") / names.count("sync_region"))
    assert shares[0] < shares[1] / 4


SMALL_DISK = """
#include <sys/stat.h>
#include <sys/statvfs.h>
int fstatvfs(int file, struct statvfs *disk) {
  struct stat status;
  fstat(file, &status);
  *disk = (struct statvfs){.f_frsize = 1, .f_blocks = 3e6, .f_bavail = 3e6 - status.st_size};
  return 0;
}
"""


def test_without_a_limit_a_tenth_of_the_disk_is_left_to_the_program(record, clang, tree):
    folder = tree({"disk.c": SMALL_DISK})
    subprocess.run(
        [*clang.words, "-shared", "-fPIC", "disk.c", "-o", "disk.so"], cwd=folder, check=True
    )
    done, trace = record("regions", LD_PRELOAD=os.fspath(folder / "disk.so"))
    assert done.returncode == 2
    assert "No space left on device); the rest is kept" in done.stderr
    assert 2_000_000 < trace.stat().st_size <= 2_700_000
    assert last_events(trace)[-1] == "exit"


def test_a_finding_shows_its_events_and_export_prints_them_at_those_lines(record, cli, tmp_path):
    _, trace = record("regions", "--limit", "1M")
    [finding] = json.loads(cli("trace", trace, "--format", "json").stdout)["findings"]
    assert 2 <= len(finding["events"]) <= 6
    assert finding["events"][-1] in cli("trace", trace).stdout
    assert cli("export", trace, "-o", tmp_path / "run.jsonl").returncode == 0
    lines = (tmp_path / "run.jsonl").read_text().splitlines()
    event = json.loads(lines[finding["line"] - 1])
    shown = f"line {finding['line']}, thread {event['thread']}: {event['event']} "
    assert finding["events"][-2].startswith(shown)
    assert " parallel_end " in finding["events"][-1]
    assert causes(tmp_path / "run.jsonl") == causes(trace)
    assert cli("export", trace, trace, "-o", tmp_path / "two.jsonl").returncode == 2

import json
import signal
import subprocess
import sys

import pytest

from ompt_lint.trace.check import check_traces

PROGRAM = r"""
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(int count, char **arguments) {
  int x = 0;
  #pragma omp parallel num_threads(3)
  {
    #pragma omp for schedule(dynamic, 2)
    for (int i = 0; i < 7; i++) {
      #pragma omp critical
      x++;
    }
    #pragma omp task depend(in: x)
    {}
  }
  printf("x = %d\n", x);
  fflush(stdout);
  if (count > 1 && !strcmp(arguments[1], "crash")) *(volatile int *)0 = 1;
  if (count > 1 && !strcmp(arguments[1], "hang")) pause();
  return count > 1 ? 3 : 0;
}
"""


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.fixture
def record(build, cli, tmp_path):
    program, environment = build(PROGRAM)

    def run(*options, arguments=(), command=(program,)):
        output = tmp_path / "a trace.jsonl"
        return cli(
            "record", "-o", output, *options, "--", *command, *arguments, env=environment
        ), output

    return run


def test_an_unmodified_program_is_recorded_and_its_trace_is_clean(record):
    done, output = record()
    assert (done.returncode, done.stdout) == (0, "x = 7\n")
    header, *events = records(output)
    assert header["callbacks"]["work"] == "ompt_set_always"
    chunks = sorted((e["start"], e["iterations"]) for e in events if e["event"] == "dispatch")
    assert chunks == [(0, 2), (2, 2), (4, 2), (6, 1)]
    assert sum(event["event"] == "mutex_acquired" for event in events) == 7
    deps = next(event["deps"] for event in events if event["event"] == "dependences")
    assert deps[0]["dependence_type"] == "ompt_dependence_type_in"
    outcome = check_traces([output])
    assert (outcome.findings, outcome.unchecked) == ([], [])


@pytest.mark.parametrize(
    ("argument", "options", "rule"),
    [("crash", (), "trace/crash"), ("hang", ("--timeout", "3"), "trace/hang")],
)
def test_a_program_that_dies_keeps_its_events(record, argument, options, rule):
    done, output = record(*options, arguments=[argument])
    assert done.returncode == 1
    assert "parallel_end" in {event.get("event") for event in records(output)}
    assert {finding.rule for finding in check_traces([output]).findings} == {
        rule,
        "trace/incomplete",
    }


def test_an_interrupt_keeps_the_events(build, tmp_path):
    program, environment = build(PROGRAM)
    command = [
        sys.executable,
        "-m",
        "ompt_lint",
        "record",
        "-o",
        tmp_path / "t",
        "--",
        program,
        "hang",
    ]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGTERM)
    assert records(tmp_path / "t")[-1]["signal"] == "SIGTERM"


def test_the_chosen_runtime_and_callbacks_are_used(record, corpus):
    done, output = record(
        "--runtime", corpus("runtime-14"), "--callback", "dispatch", "--callback", "work"
    )
    assert done.returncode == 0
    header, *events = records(output)
    assert header["callbacks"] == {"work": "ompt_set_always", "dispatch": "ompt_set_never"}
    assert {event["event"] for event in events} == {"work", "finalize", "exit"}


def test_each_process_gets_a_trace_of_its_own(record, tmp_path):
    done, _ = record(command=["sh", "-c", '"$0" && "$0"', tmp_path / "program"])
    traces = sorted(tmp_path.glob("a trace.jsonl*"))
    assert "another process" in done.stderr
    assert len(traces) == 2
    assert check_traces(traces).exit_status() == 0


@pytest.mark.parametrize(
    ("options", "command", "cause"),
    [
        ((), ["true"], "never started the tool"),
        ((), ["./absent"], "no executable program"),
        (("--callback", "wrok"), ["true"], "did you mean 'work'"),
        (("--runtime", __file__), ["true"], "not a shared library"),
    ],
)
def test_a_failed_recording_leaves_the_earlier_trace_alone(
    cli, clang, tmp_path, options, command, cause
):
    (tmp_path / "t").write_text(earlier := '{"format":"ompt-trace","version":1}\n')
    done = cli("record", "-o", tmp_path / "t", *options, "--", *command)
    assert done.returncode == 2
    assert cause in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [earlier]

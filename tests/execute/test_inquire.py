"""`record --inquire` stores the runtime's answers for any program, and `trace` judges them."""

import json
import re

import pytest

from ompt_lint.execute.conform import run_suite

PROGRAM = """
int main(void) {
#pragma omp parallel num_threads(2)
#pragma omp single
#pragma omp taskloop
  for (int i = 0; i < 4; i++) {}
}
"""
SECTIONS = """
int main(void) {
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    {}
#pragma omp section
    {}
  }
}
"""


@pytest.fixture
def broken(cli, tmp_path):
    """Records a command, and returns the requirements that its trace breaks."""

    def run(command, environment, *options):
        trace = tmp_path / "run.ompt"
        done = cli("record", "-o", trace, *options, "--", *command, env=environment)
        assert done.returncode == 0, done.stderr
        report = json.loads(cli("trace", trace, "--format", "json").stdout)
        return set(re.findall(r"\((\w+\.[a-z-]+)\)", str(report["findings"])))

    return run


def test_a_return_address_in_the_runtime_shows_only_when_asked_for(build, broken, corpus):
    program, environment = build(PROGRAM)
    runtime = "--runtime", corpus("runtime-23")
    assert "addresses.not-in-runtime" in broken([program], environment, "--inquire", *runtime)
    assert "addresses.not-in-runtime" not in broken([program], environment, *runtime)


def test_a_region_that_a_tail_call_begins_may_return_into_the_runtime(build, broken):
    nested = "int n;\nint main(void) {\n" + "#pragma omp parallel num_threads(2)\n" * 2
    program, environment = build(nested + "n = 1;\n}", "-O2")
    assert "addresses.not-in-runtime" not in broken([program], environment, "--inquire")


def test_a_section_without_its_address_is_a_warning_of_trace(cli, build, tmp_path):
    program, environment = build(SECTIONS)
    trace = tmp_path / "run.jsonl"
    cli("record", "--inquire", "-o", trace, "--", program, env=environment)
    assert "instance of dispatch" not in cli("trace", trace).stdout
    trace.write_text(re.sub(r'"instance":\d+', '"instance":0', trace.read_text()))
    assert "instance of dispatch(ompt_dispatch_section) is NULL" in cli("trace", trace).stdout


def test_a_loop_that_begins_before_its_task_s_code_needs_no_exit_frame(clang):
    [result] = run_suite(select=["inquiry/parallel-loop"], compiler="gcc").results
    assert any(event["event"] == "work" for event in result.events)
    errors = (
        each.symptom.signature for each in result.sightings if each.symptom.severity == "error"
    )
    assert ("work", "begin", "exit_frame") not in [
        (s.event, s.endpoint, s.argument) for s in errors
    ]


def test_slow_workers_take_the_path_of_a_rare_race(clang, corpus):
    [result] = run_suite([corpus("runtime-23")], select=["inquiry/slow-league"]).results
    assert "parallel.implicit-task-pairs" in {failure.requirement for failure in result.failures}

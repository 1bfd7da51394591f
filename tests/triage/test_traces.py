"""Findings by cause, the known deviations behind them, and `--known`."""

import json
import shutil

import pytest

PROGRAM = """\
int main(int count, char **arguments) {
  for (int round = 0; round < 30; round++) {
    #pragma omp parallel num_threads(2)
    {
      #pragma omp for schedule(static, 1)
      for (int i = 0; i < 8; i++) {}
      if (count > 1) {
        #pragma omp sections
        { ;
          #pragma omp section
          ;
          #pragma omp section
          ;
        }
      }
    }
    #pragma omp task untied
    {
      #pragma omp taskyield
    }
  }
}
"""


@pytest.fixture
def recorded(build, cli, tmp_path):
    program, environment = build(PROGRAM, "-g")

    def run(name, *arguments):
        cli("record", "-o", tmp_path / name, "--", program, *arguments, env=environment)
        return tmp_path / name

    return run


def messages(done):
    return [finding["message"] for finding in json.loads(done.stdout)["findings"]]


@pytest.mark.parametrize("name", ["run.ompt", "run.jsonl"])
def test_each_cause_is_one_finding_with_its_line_and_deviation(recorded, cli, name):
    chunks, untied = messages(cli("trace", recorded(name), "--format", "json"))
    assert "program.c:5); 29 more like it follow" in chunks
    assert "looks like clang/static-chunks (LLVM 15 to 23, Intel)" in chunks
    assert "looks like clang/untied-switch" in untied


def test_a_rebuilt_program_gives_an_offset_and_no_wrong_line(recorded, build, cli):
    trace = recorded("run.ompt")
    build("\n\n\n" + PROGRAM, "-g")
    assert "in program+0x" in messages(cli("trace", trace, "--format", "json"))[0]


def test_known_causes_pass_and_a_new_one_fails(recorded, cli, tmp_path):
    before, after, known = recorded("a.ompt"), recorded("b.ompt", "sections"), tmp_path / "known"
    assert cli("trace", before, "--write-known", known).returncode == 0
    assert cli("trace", recorded("again.ompt"), "--known", known).returncode == 0
    done = cli("trace", after, "--known", known, "--format", "json")
    assert done.returncode == 1
    assert ["clang/sections-dispatch" in message for message in messages(done)] == [True]


def errors(path, *severities):
    lines = [{"format": "ompt-trace", "version": 1, "callbacks": {}}]
    lines += ({"event": "error", "thread": 1, "severity": severity} for severity in severities)
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def test_a_new_symptom_shows_after_any_number_of_known_ones(cli, tmp_path):
    known = tmp_path / "known"
    cli("trace", errors(tmp_path / "a", 9), "--write-known", known)
    assert cli("trace", errors(tmp_path / "a", *[8] * 100), "--known", known).returncode == 0
    done = cli("trace", errors(tmp_path / "a", *[9] * 100, "ompt_scope_end"), "--known", known)
    assert (done.returncode, "a:102:1" in done.stdout) == (1, True)


def test_a_misspelt_known_cause_is_refused(cli, tmp_path):
    (tmp_path / "known").write_text("version: 1\ncauses: [{deviation: clang/static-chunk}]")
    done = cli("trace", errors(tmp_path / "a", 1), "--known", tmp_path / "known")
    assert (done.returncode, "did you mean 'clang/static-chunks'" in done.stderr) == (2, True)


def test_workers_give_what_one_process_gives_and_text_folds_the_files(cli, tmp_path):
    first = errors(tmp_path / "a", *["ompt_warning"] * 25_000, 9)
    files = [first, shutil.copy(first, tmp_path / "b"), errors(tmp_path / "c")]
    alone, together = (cli("trace", *files, "--format", "json", "--jobs", n) for n in (1, 2))
    assert (alone.stdout, len(messages(alone))) == (together.stdout, 2)
    assert cli("trace", *files).stdout.count("also in 1 more trace ") == 1


@pytest.mark.parametrize(
    "options",
    [
        ("--select", "emit"),
        ("--ignore", "trace"),
        ("--select", "locks.set"),
        ("--select", "locks.lifetime"),
    ],
)
def test_nothing_to_judge_is_no_pass(cli, tmp_path, options):
    done = cli("trace", errors(tmp_path / "a", "ompt_warning"), *options)
    assert (done.returncode, "nothing to judge" in done.stdout + done.stderr) == (2, True)


@pytest.mark.parametrize("option", ["-o", "--write-known"])
def test_a_trace_is_not_overwritten(cli, tmp_path, option):
    before = errors(tmp_path / "a", 9).read_text()
    assert cli("trace", tmp_path / "a", option, tmp_path / "a").returncode == 2
    assert (tmp_path / "a").read_text() == before

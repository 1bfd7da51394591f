import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.examiner import Examiner
from ompt_lint.execute.runner import open_runner
from ompt_lint.execute.toolchain import find_compiler, find_runtimes, link_folder
from ompt_lint.fuzz.defect import describe_defect
from ompt_lint.fuzz.groups import errors_in
from ompt_lint.fuzz.jobs import Fuzzer
from ompt_lint.fuzz.summary import Campaign
from ompt_lint.report.fuzz import render
from ompt_lint.trace.requirements import Strictness
from ompt_lint.triage.expectations import read_expectations

pytestmark = pytest.mark.skipif(not shutil.which("clang-19"), reason="needs clang-19")
FILES = ("scenario.yaml", "reproducer.c", "run.sh", "lit-test.c", "report.md")


@pytest.fixture(scope="module")
def found(corpus, tmp_path_factory):
    """A batch of random scenarios on runtimes 16 and 17, with the test-lock failure shrunk."""
    compiler = find_compiler("clang-19")
    runtimes = find_runtimes([corpus("runtime-16"), corpus("runtime-17")], compiler)
    names = [runtime.name for runtime in runtimes]
    campaign = Campaign(1, tmp_path_factory.mktemp("fuzz"), names, [compiler.name])
    with open_runner([compiler], runtimes, timeout=5) as runner:
        fuzzer = Fuzzer(
            Examiner(runner, Strictness()), [compiler], runtimes, seed=1, deadline=float("inf")
        )
        campaign.tally = fuzzer.explore(0, frozenset())
        cases = campaign.tally.cases
        defect = cases["clang/test-lock"] = fuzzer.shrink(cases["clang/test-lock"])
        campaign.write()
    return campaign, defect, campaign.folder / "clang-test-lock"


def test_the_test_lock_kinds_are_found_and_shrunk_to_one_lock_call(found):
    _, defect, folder = found
    assert defect.document == {"version": 1, "steps": [{"lock": {"test": True}}]}
    assert (folder / "reproducer.c").read_text().count("omp_test_lock(") == 1
    assert sorted(path.name for path in folder.iterdir()) == sorted(FILES)


def test_the_report_says_which_runtime_breaks_and_which_does_not(found):
    campaign, _, folder = found
    old, new = campaign.runtimes
    assert f"breaks on {old}; holds on {new}" in render(campaign)
    report = (folder / "report.md").read_text()
    assert f"{old}: fails in 10 of 10 runs" in report
    assert f"{new}: fails in 0 of 10 runs" in report


def test_conform_can_keep_the_scenario(found):
    campaign, _, folder = found
    results = run_suite(campaign.runtimes, scenarios=[folder], compiler="clang-19").results
    assert [result.verdict for result in results] == ["fail", "pass"]


LIT_CONFIG = """
import lit.formats
config.name, config.suffixes, config.test_format = "ompt", [".c"], lit.formats.ShTest()
config.available_features.add("ompt")
config.environment.update(PATH=lit_config.params["path"], LD_LIBRARY_PATH=lit_config.params["lib"])
config.substitutions += [
    ("%libomp-compile", "%clang -fopenmp -w %s -o %t"),
    ("%libomp-run", "%t"),
    ("%clang", "clang-19"),
    # As in LLVM's own lit.cfg.
    ("FileCheck", "tee %t.out | FileCheck"),
]
"""


@pytest.fixture
def passes_lit(corpus, tmp_path):
    """Runs a test under LLVM's own lit, on a released runtime."""
    tools = (
        Path(shutil.which("FileCheck-19") or pytest.skip("needs llvm-19-tools")).resolve().parent
    )
    (tmp_path / "lit.cfg").write_text(LIT_CONFIG)

    def run(text, release):
        (tmp_path / "test.c").write_text(text)
        runtime = find_runtimes([corpus(f"runtime-{release}")], find_compiler("clang-19"))[0]
        params = {
            "path": os.pathsep.join([str(tools), os.defpath]),
            "lib": link_folder(runtime, tmp_path / str(release)),
        }
        lit = [sys.executable, tools.parent / "build/utils/lit/lit.py", tmp_path / "test.c"]
        options = [f"-D{name}={value}" for name, value in params.items()]
        output = subprocess.run([*lit, *options], capture_output=True, text=True).stdout
        return {"PASS": True, "FAIL": False}[re.search(r"^(\w+): ompt ::", output, re.M)[1]]

    return run


def test_the_lit_test_fails_on_the_broken_runtime_only(found, passes_lit):
    text = (found[2] / "lit-test.c").read_text()
    assert "FileCheck" in text
    assert [passes_lit(text, release) for release in (16, 17)] == [False, True]


def test_a_lit_test_about_ids_needs_no_ompt_lint(corpus, tree, passes_lit):
    scenario = "version: 1\nsteps: [{teams: {teams: 1}}]"
    [result] = run_suite([corpus("runtime-23")], scenarios=[tree({"s.yaml": scenario})]).results
    cause = errors_in(result)["clang/one-team"]
    text = describe_defect(cause.id, result, cause, {}).files["lit-test.c"]
    assert not passes_lit(text, 23)
    assert passes_lit(text.replace("num_teams(1)", "num_teams(2)"), 22)


def test_the_groups_of_an_earlier_campaign_are_not_reported_again(cli, found, tmp_path):
    campaign = found[0]
    (tmp_path / "summary.json").write_text(campaign.to_json())
    runtimes = [word for name in campaign.runtimes for word in ("--runtime", name)]
    options = ["--seed", "1", "--batches", "1", "--compiler", "clang-19", "--known", tmp_path]
    done = cli("fuzz", *runtimes, *options, "-o", tmp_path / "next")
    assert "locks.test" not in done.stdout
    assert re.search(r"\d\d of \d+ known causes seen again", done.stdout)
    carried = {entry.name for entry in read_expectations(tmp_path / "next/summary.json").entries}
    assert carried >= {defect.entry.name for defect in campaign.defects}


def test_ctrl_c_keeps_what_was_found(corpus, tmp_path):
    options = ["--runtime", corpus("runtime-16"), "--seed", "1", "--time", "600", "-j", "1"]
    command = [
        sys.executable,
        "-m",
        "ompt_lint",
        "fuzz",
        *options,
        "-o",
        tmp_path / "out",
        "--format",
        "json",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("out/*/report.md")):
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        printed, errors = process.communicate()
    summary = json.loads(printed)
    assert (process.returncode, summary["interrupted"]) == (1, True)
    assert "Traceback" not in errors
    assert summary == json.loads((tmp_path / "out/summary.json").read_text())
    for defect in summary["defects"]:
        assert len(list((tmp_path / "out" / defect["folder"]).iterdir())) == len(FILES)


def test_earlier_findings_are_not_overwritten(cli, corpus, tree):
    done = cli("fuzz", "--runtime", corpus("runtime-16"), "-o", tree({"summary.json": "{}"}))
    assert done.returncode == 2
    assert "not an empty folder" in done.stderr

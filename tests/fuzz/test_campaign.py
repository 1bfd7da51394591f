import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from ompt_lint.execute.bench import open_bench
from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.toolchain import find_compiler, find_runtimes
from ompt_lint.fuzz.campaign import Campaign
from ompt_lint.fuzz.defect import FILES
from ompt_lint.fuzz.jobs import Worker
from ompt_lint.report.fuzz import render
from ompt_lint.trace.requirements import Strictness

pytestmark = pytest.mark.skipif(not shutil.which("clang-19"), reason="needs clang-19")


@pytest.fixture(scope="module")
def found(corpus, tmp_path_factory):
    """A batch of random scenarios on runtimes 16 and 17, with the test-lock failure shrunk."""
    compiler = find_compiler("clang-19")
    runtimes = find_runtimes([corpus("runtime-16"), corpus("runtime-17")], compiler)
    names = [runtime.name for runtime in runtimes]
    campaign = Campaign(1, tmp_path_factory.mktemp("fuzz"), names, [compiler.name])
    with open_bench([compiler], runtimes, Strictness(), timeout=5) as bench:
        worker = Worker(bench, [compiler], runtimes, seed=1, deadline=float("inf"))
        new = campaign.add(worker.try_batch(1, 40, frozenset()))
        [defect] = [
            d for d in new if (d.group.requirement, d.group.construct) == ("locks.test", "lock")
        ]
        campaign.add(worker.reduce(defect, grace=0, seconds=float("inf")))
    return campaign, campaign.defects[defect.group], campaign.folder / defect.group.slug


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


def test_the_lit_test_fails_on_the_broken_runtime_only(found, corpus, tmp_path):
    filecheck = shutil.which("FileCheck-19") or pytest.skip("needs FileCheck-19")
    test, include = found[2] / "lit-test.c", corpus("llvm-19") / "openmp/runtime/test/ompt"
    subprocess.run(
        ["clang-19", "-fopenmp", "-w", f"-I{include}", test, "-o", tmp_path / "t"], check=True
    )
    statuses = []
    for release in (16, 17):
        (tmp_path / str(release)).mkdir()
        (tmp_path / f"{release}/libomp.so.5").symlink_to(
            corpus(f"runtime-{release}") / "lib/libomp.so"
        )
        environment = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path / str(release))}
        output = subprocess.check_output([tmp_path / "t"], env=environment)
        statuses.append(
            subprocess.run([filecheck, test], input=output, capture_output=True).returncode
        )
    assert statuses == [1, 0]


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

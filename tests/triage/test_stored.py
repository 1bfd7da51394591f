"""Files of accepted failures that earlier releases wrote. None of them is ever changed."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from ompt_lint.spec.data import MAX_DOCUMENT_BYTES
from ompt_lint.triage.expectations import read_expectations

STORED = Path(__file__).with_name("stored")
IMPLEMENTATION = "impl in mutex_acquire(ompt_mutex_critical)"


def conform(document):
    names = {each["scenario"] for each in (*document["failures"], *document.get("unsupported", ()))}
    return "conform", *(word for name in sorted(names) for word in ("--select", name))


def stored(version):
    return yaml.safe_load((STORED / f"known-version-{version}.yaml").read_text())


def failure(document, requirement):
    return next(each for each in document["failures"] if each["requirement"] == requirement)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_gate_still_passes_and_converts_with_its_reasons(cli, clang, tmp_path, version):
    known, document = tmp_path / "known.yaml", stored(version)
    done = cli(*conform(document), "--known", STORED / f"known-version-{version}.yaml")
    assert done.returncode == 0, done.stdout
    failure(document, "worksharing.chunks")["reason"] = "Ticket 7"
    known.write_text(f"# Our gate.\n{yaml.safe_dump(document)}")
    assert cli(*conform(document), "--write-known", known).returncode == 0
    converted = yaml.safe_load(known.read_text())
    assert known.read_text().startswith("# Our gate.\nversion: 4")
    assert {"deviation": "clang/static-chunks", "reason": "Ticket 7"} in converted["causes"]
    assert cli(*conform(document), "--known", known).returncode == 0


def narrower(document):
    for steps in failure(document, "worksharing.chunks")["found"].values():
        steps.update({step: count - 1 for step, count in steps.items()})


def other_words(document):
    failure(document, "worksharing.chunks")["found"] = {"something else": "any"}


def other_choice(document):
    questions = document["choices"]["*"]["questions"]
    questions[IMPLEMENTATION] = {"usual": "any", "but": {"inquiry/hints": {5: "7"}}}


@pytest.mark.parametrize(
    ("change", "scenario"),
    [
        (narrower, "dispatch/static-chunked"),
        (other_words, "dispatch/static-chunked"),
        (other_choice, "inquiry/hints"),
        (lambda document: document["unsupported"].clear(), "worksharing/scope"),
        (lambda document: document["answers"]["*"].pop("device_unload"), "inquiry/hints"),
        (
            lambda d: d["failures"].remove(failure(d, "addresses.not-in-runtime")),
            "inquiry/taskloop",
        ),
    ],
)
def test_a_gate_still_stops_what_it_stopped(cli, clang, tmp_path, change, scenario):
    change(document := stored(3))
    (tmp_path / "known.yaml").write_text(yaml.safe_dump(document))
    done = cli("conform", "--select", scenario, "--known", tmp_path / "known.yaml")
    assert (done.returncode, f": {scenario}: " in done.stdout) == (1, True)


def test_a_scenario_that_its_release_lacked_is_not_gated(cli, clang):
    known = STORED / "known-version-3.yaml"
    done = cli("conform", "--select", "known/clang/one-team", "--known", known, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["not_yet_gated"]) == (
        0,
        ["known/clang/one-team"],
    )


@pytest.mark.parametrize(("sometimes", "listed"), [(False, ["locks/lock"]), (True, [])])
def test_a_failure_that_comes_sometimes_is_not_called_fixed(
    cli, clang, tmp_path, sometimes, listed
):
    absent = {"scenario": "locks/lock", "requirement": "tasks.flags", "sometimes": sometimes}
    known = tmp_path / "known.yaml"
    known.write_text(yaml.safe_dump({"version": 3, "failures": [absent]}))
    done = cli("conform", "--select", "locks/lock", "--known", known, "--format", "json")
    assert [each["scenario"] for each in json.loads(done.stdout)["no_longer_failing"]] == listed


def test_a_file_for_many_runtimes_is_not_too_large(tmp_path):
    known = Path(shutil.copy(STORED / "known-version-2.yaml", tmp_path))
    known.write_text(known.read_text() + "#" * MAX_DOCUMENT_BYTES)
    assert len(read_expectations(known).entries) == len(stored(2)["failures"])


def test_a_file_of_trace_still_accepts_its_program_and_no_more(cli, build, tmp_path):
    program, environment = build((STORED / "traced.c").read_text())
    for arguments, status in (([], 0), (["sections"], 1)):
        trace = tmp_path / f"{status}.ompt"
        cli("record", "--inquire", "-o", trace, "--", program, *arguments, env=environment)
        assert cli("trace", trace, "--known", STORED / "known-to-trace.yaml").returncode == status


def test_a_summary_of_fuzz_still_accepts_its_groups(cli, clang, corpus, tmp_path):
    options = "--runtime", corpus("runtime-16"), "--seed", 1, "--batches", 1, "--time", 8
    known = "--known", STORED / "fuzz-summary.json", "--compiler", "clang-19", "--format", "json"
    summary = json.loads(cli("fuzz", *options, *known, "-o", tmp_path / "out").stdout)
    assert any(each["sightings"] for each in summary["known"])
    assert len(summary["known"]) == len(read_expectations(STORED / "fuzz-summary.json").entries)

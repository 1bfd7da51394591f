"""A known failure records what was found, so that a new or worse defect still fails."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.known import known_failures_text, read_gate, read_known_failures
from ompt_lint.spec.data import MAX_DOCUMENT_BYTES

SELECTED = ("locks/lock", "dispatch/static-chunked", "inquiry/parallel", "worksharing/scope")
RUN = ("conform", *(word for name in SELECTED for word in ("--select", name)))


@pytest.fixture(scope="module")
def written(cli, clang, tmp_path_factory):
    known = tmp_path_factory.mktemp("gate") / "known.yaml"
    assert cli(*RUN, "--write-known", known).returncode == 0
    return known.read_text()


@pytest.fixture
def gate(cli, written, tmp_path):
    """Runs against the written file as `change` leaves it. Returns the status and what is new."""

    def run(change):
        document = yaml.safe_load(written)
        change(document)
        (tmp_path / "known.yaml").write_text(yaml.safe_dump(document))
        done = cli(*RUN, "--known", tmp_path / "known.yaml", "--format", "json")
        results = json.loads(done.stdout)["results"]
        return done.returncode, [result["scenario"] for result in results if result["new"]]

    return run


def entry(document, requirement):
    return next(each for each in document["failures"] if each["requirement"] == requirement)


def test_an_unchanged_runtime_passes(gate):
    assert gate(lambda document: None) == (0, [])


def test_a_wider_gap_in_a_failing_scenario_fails(gate):
    def narrower(document):
        for steps in entry(document, "worksharing.chunks")["found"].values():
            steps.update({step: count - 1 for step, count in steps.items()})

    assert gate(narrower) == (1, ["dispatch/static-chunked"])


def test_another_finding_under_a_known_requirement_fails(gate):
    def other(document):
        entry(document, "worksharing.chunks")["found"] = {"something else": "any"}

    assert gate(other) == (1, ["dispatch/static-chunked"])


def test_a_new_warning_fails(gate):
    def without(document):
        document["failures"].remove(entry(document, "addresses.given"))

    assert gate(without) == (1, ["inquiry/parallel"])


def test_a_scenario_that_can_no_longer_be_judged_fails(gate):
    assert gate(lambda document: document["unsupported"].clear()) == (1, ["worksharing/scope"])


def test_a_callback_that_is_no_longer_promised_fails(gate):
    status, new = gate(lambda document: document["answers"]["*"].pop("device_unload"))
    assert (status, "locks/lock" in new) == (1, True)


@pytest.mark.parametrize(("sometimes", "listed"), [(False, ["locks/lock"]), (True, [])])
def test_a_failure_that_comes_sometimes_is_not_called_fixed(
    cli, clang, tmp_path, sometimes, listed
):
    absent = {"scenario": "locks/lock", "requirement": "tasks.flags", "sometimes": sometimes}
    known = tmp_path / "known.yaml"
    known.write_text(yaml.safe_dump({"version": 3, "failures": [absent]}))
    done = cli("conform", "--select", "locks/lock", "--known", known, "--format", "json")
    assert [each["scenario"] for each in json.loads(done.stdout)["no_longer_failing"]] == listed


def test_a_file_of_version_1_names_requirements_and_ignores_warnings(gate):
    def first_version(document):
        failures = [{"scenario": "dispatch/static-chunked", "requirement": "worksharing.chunks"}]
        document.clear()
        document.update(version=1, failures=failures)

    assert gate(first_version) == (0, [])


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_that_an_earlier_release_wrote_opens_whole(cli, clang, version):
    stored = Path(__file__).with_name(f"known-version-{version}.yaml")
    names = {each["scenario"] for each in yaml.safe_load(stored.read_text())["failures"]}
    done = cli("conform", "--known", stored, *(w for name in names for w in ("--select", name)))
    assert done.returncode == 0, done.stdout


def test_frame_flags_that_are_left_unset_may_hold_anything(clang, tmp_path):
    # The bits differ from run to run, so both files meet the same runs.
    done = run_suite(select=["inquiry/serialized"], repeats=9)
    runs = [*done.results, *done.repeats]
    document = yaml.safe_load(known_failures_text(runs))

    def new_requirements():
        (tmp_path / "known.yaml").write_text(yaml.safe_dump(document))
        gate = read_gate(tmp_path / "known.yaml")
        return {requirement for run in runs for requirement, _, _ in gate.news(run)}

    flags = entry(document, "frames.owner-flag")
    flags["found"] = {"exit_frame_flags of an implicit task: other bits": {99: 1}}
    assert new_requirements() == set()
    document["failures"].remove(flags)
    assert new_requirements() == {"frames.owner-flag"}


def test_a_finding_that_timing_moves_between_steps_has_no_fixed_count(clang):
    (run,) = run_suite(select=["inquiry/team-sizes"]).results
    failure = next(each for each in run.findings if each.requirement == "addresses.given")

    def with_counts(*counts):
        found = [
            replace(failure, step=run.scenario.steps[step], violations=[failure.first] * count)
            for step, count in enumerate(counts, 2)
            if count
        ]
        return replace(run, failures=found, warnings=[])

    def stored(*runs):
        document = yaml.safe_load(known_failures_text(runs))
        return list(entry(document, failure.requirement)["found"].values())

    assert stored(with_counts(1, 1), with_counts(1, 1)) == [{2: 1, 3: 1}]
    assert stored(with_counts(0, 1), with_counts(1, 1)) == [{2: "any", 3: "any"}]


def test_a_file_for_many_runtimes_is_not_too_large(written, tmp_path):
    (tmp_path / "known.yaml").write_text(written + "#" * MAX_DOCUMENT_BYTES)
    assert read_known_failures(tmp_path / "known.yaml")

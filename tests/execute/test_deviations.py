from pathlib import Path

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.known import read_known_failures
from ompt_lint.trace.requirements import requirements

FOLDER = Path(__file__).parents[2] / "docs/deviations"
ENTRIES = read_known_failures(FOLDER / "known.yaml")
# Whether these show depends on timing or on an uninitialized value.
UNSTEADY = ("race-", "taskloop-before-cancel", "taskwait-inoutset", "league-task-binding")


def path_of(entry):
    return FOLDER / entry.compiler.split()[0] / f"{entry.scenario}.yaml"


def test_the_page_the_list_and_the_scenarios_agree():
    assert {path_of(entry) for entry in ENTRIES} == set(FOLDER.glob("*/*.yaml"))
    page = FOLDER.with_suffix(".md").read_text()
    headings = [line.removeprefix("### ") for line in page.splitlines() if line.startswith("### ")]
    assert headings == [entry.reason for entry in ENTRIES]


@pytest.mark.parametrize(("family", "compiler"), [("clang", "clang-19"), ("gcc", "gcc")])
def test_each_steady_deviation_shows_on_the_newest_runtime(clang, corpus, family, compiler):
    wanted = {
        path_of(entry): entry
        for entry in ENTRIES
        if entry.compiler.startswith(family) and not entry.scenario.startswith(UNSTEADY)
    }
    assert len(wanted) > 10
    # Which thread takes a task still varies, so a scenario gets a few runs.
    for _ in range(10):
        options = {"scenarios": list(wanted), "compiler": compiler, "timeout": 3}
        results = [*run_suite([corpus("runtime-23")], **options).results]
        later = [p for p, e in wanted.items() if requirements()[e.requirement].since > "5.0"]
        if later:
            options |= {"scenarios": later, "version": "6.0"}
            results += run_suite([corpus("runtime-23")], **options).results
        wanted = {
            path: entry
            for path, entry in wanted.items()
            if not any(entry.covers(r, f.requirement) for r in results for f in r.failures)
        }
        if not wanted:
            break
    assert [entry.scenario for entry in wanted.values()] == []

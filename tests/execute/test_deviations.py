import shutil
from pathlib import Path

import pytest

from ompt_lint.execute.conform import run_suite
from ompt_lint.execute.known import read_known_failures
from ompt_lint.trace.deviations import deviations
from ompt_lint.trace.requirements import requirements

FOLDER = Path(__file__).parents[2] / "docs/deviations"
# Whether these show depends on timing or on an uninitialized value.
UNSTEADY = ("/race-", "taskloop-before-cancel", "taskwait-inoutset", "league-task-binding")


def test_the_data_the_page_the_list_and_the_scenarios_agree():
    assert {FOLDER / f"{name}.yaml" for name in deviations()} == set(FOLDER.glob("*/*.yaml"))
    page = FOLDER.with_suffix(".md").read_text()
    headings = [line.removeprefix("### ") for line in page.splitlines() if line.startswith("### ")]
    assert headings == [each.title for each in deviations().values()]
    assert headings == [entry.reason for entry in read_known_failures(FOLDER / "known.yaml")]


@pytest.mark.parametrize(
    ("family", "compiler", "language"),
    [("clang", "clang-19", "c"), ("gcc", "gcc", "c"), ("flang", "flang-new-19", "fortran")],
)
def test_each_steady_deviation_shows_on_the_newest_runtime(
    clang, corpus, family, compiler, language
):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    wanted = {
        FOLDER / f"{name}.yaml": each.requirement
        for name, each in deviations().items()
        if each.compiler == family and 23 in each.seen and not any(w in name for w in UNSTEADY)
    }
    assert wanted
    # Which thread takes a task still varies, so a scenario gets a few runs.
    for _ in range(10):
        for version in {requirements()[name].since for name in wanted.values()}:
            paths = [path for path, name in wanted.items() if requirements()[name].since == version]
            conformance = run_suite(
                [corpus("runtime-23")],
                scenarios=paths,
                compiler=compiler,
                language=language,
                version=None if version == "5.0" else version,
                timeout=3,
            )
            for result in conformance.results:
                if wanted[result.scenario.origin] in {f.requirement for f in result.failures}:
                    del wanted[result.scenario.origin]
    assert list(wanted) == []

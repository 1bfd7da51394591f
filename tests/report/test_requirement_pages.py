from pathlib import Path

from ompt_lint.report.requirement_pages import (
    coverage_page,
    explain_requirement,
    requirements_by_section,
    scenarios_by_requirement,
)
from ompt_lint.spec.data import builtin
from ompt_lint.trace.requirements import requirements


def test_the_page_is_current():
    assert (Path(__file__).parents[2] / "docs/coverage.md").read_text() == coverage_page()


def test_a_section_has_requirements_or_the_reason_that_it_has_none():
    for number, names in requirements_by_section().items():
        assert bool(names) != ("none" in builtin("sections.yaml")["sections"][number]), number


def test_every_requirement_has_a_section_of_the_page_and_a_scenario():
    listed = {name for names in requirements_by_section().values() for name in names}
    # It takes a program with serial code that runs for a while.
    assert [name for name, found in scenarios_by_requirement().items() if not found] == [
        "sync.prompt-end"
    ]
    assert listed == set(requirements())


def test_an_explanation_has_the_section_the_scenarios_and_the_deviations():
    text = explain_requirement("worksharing.chunks")
    assert all(part in text for part in ("OpenMP 6.0 §", "Scenarios: ", "Known deviation: "))

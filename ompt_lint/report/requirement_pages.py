"""Requirements on executions, as an explanation or as the page docs/coverage.md.

python -m ompt_lint.report.requirement_pages > docs/coverage.md
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from textwrap import fill

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.model.reach import callbacks_of_requirement, requirements_of
from ompt_lint.model.scenario import builtin_suite
from ompt_lint.report.markdown import escape
from ompt_lint.spec.data import builtin
from ompt_lint.spec.versions import VERSIONS
from ompt_lint.trace.requirements import Requirement, requirements
from ompt_lint.triage.deviations import deviations

_SCENARIOS_SHOWN = 3
_INTRODUCTION = """\
# What is judged, by section

<!-- Written by: python -m ompt_lint.report.requirement_pages > docs/coverage.md -->

A *requirement* is one thing that OpenMP asks of a running program's events or of the runtime's
answers. The first table has each section of OpenMP 6.0 that concerns OMPT, with its requirements
or the reason that it has none. The second has each requirement, with the built-in
[scenarios](scenarios.md) that put it to the test. `ompt-lint explain ID` shows one requirement.
"""


@cache
def scenarios_by_requirement() -> Mapping[str, Sequence[str]]:
    """The scenarios with the fewest steps come first."""
    suite = sorted(builtin_suite(), key=lambda each: (len(each.steps), each.name))
    reach = {scenario.name: requirements_of(scenario) for scenario in suite}

    def names(requirement: str) -> list[str]:
        found = [name for name, tested in reach.items() if requirement in tested]
        area = requirement.partition(".")[0]
        return sorted(found, key=lambda name: not name.startswith(area))

    return {requirement: names(requirement) for requirement in requirements()}


def _applies(requirement: Requirement) -> str:
    conditions = [f"from {requirement.since}"] * (requirement.since != VERSIONS[0])
    conditions += ["pedantic"] * requirement.pedantic
    return ", ".join([requirement.severity, *conditions])


def _some(names: Sequence[str], form: str) -> str:
    more = len(names) - _SCENARIOS_SHOWN
    shown = ", ".join(form.format(name) for name in names[:_SCENARIOS_SHOWN])
    return shown + f" and {more} more" * (more > 0) or "none"


def explain_requirement(name: str) -> str:
    if not (requirement := requirements().get(name)):
        raise InputError(f"no requirement '{name}'{did_you_mean(name, requirements())}")
    by_trace = "trace after record --inquire" if requirement.monitor == "inquiry" else "trace"
    judges = ", and by ".join(
        judge
        for judge, can in (
            ("conform and fuzz", requirement.tested_by != []),
            (by_trace, requirement.monitor),
        )
        if can
    )
    lines = [
        f"{name} ({_applies(requirement)}): {requirement.says}",
        "",
        f"Reference: {requirement.reference}"
        + "".join(f", §{each}" for each in requirement.covers),
        f"Judged by {judges}.",
        f"Scenarios: {_some(scenarios_by_requirement()[name], '{}')}",
    ]
    if callbacks := sorted(callbacks_of_requirement(requirement)):
        lines.append(f"Callbacks: {', '.join(callbacks)}")
    for deviation in (each for each in deviations().values() if each.requirement == name):
        lines.append(f"Known deviation: {deviation.title} ({deviation.versions})")
    return "".join(fill(line, 100, subsequent_indent="  ") + "\n" for line in lines)


def requirements_by_section() -> dict[str, list[str]]:
    return {
        number: [
            each.id
            for each in requirements().values()
            if number in (each.section, *each.covers)
            or not callbacks_of_requirement(each).isdisjoint(section.get("callbacks", ()))
        ]
        for number, section in builtin("sections.yaml")["sections"].items()
    }


def _page() -> Iterator[str]:
    yield from (_INTRODUCTION, "## Sections\n", "| § | Topic | Requirements |", "|---|---|---|")
    for number, names in requirements_by_section().items():
        section = builtin("sections.yaml")["sections"][number]
        listed = ", ".join(f"`{name}`" for name in names) or f"None. {section['none']}"
        yield f"| {number} | {escape(section['title'])} | {listed} |"
    yield from (
        "\n## Requirements\n",
        "| Id | Says | § | Kind | Scenarios |",
        "|---|---|---|---|---|",
    )
    for name, each in requirements().items():
        scenarios = _some(scenarios_by_requirement()[name], "`{}`")
        cells = f"`{name}`", escape(each.says), each.section, _applies(each), scenarios
        yield f"| {' | '.join(cells)} |"


def coverage_page() -> str:
    return "".join(line + "\n" for line in _page())


if __name__ == "__main__":
    print(coverage_page(), end="")

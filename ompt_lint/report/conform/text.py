"""Conformance for a person at a terminal."""

from collections.abc import Iterator, Sequence

from ompt_lint.execute.bench import NO_TOOL, Result
from ompt_lint.execute.conform import Conformance
from ompt_lint.model.judge import Failure
from ompt_lint.report.conform.tables import (
    by_callback,
    labels,
    matrix,
    message,
    tally,
    verdict_word,
)
from ompt_lint.report.text import printable

_SCENARIOS_SHOWN = 6


def render(conformance: Conformance) -> str:
    sections = (_matrix, _details, _callbacks, _summary)
    blocks = (list(section(conformance)) for section in sections)
    return "\n".join("".join(printable(line) + "\n" for line in block) for block in blocks if block)


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _matrix(conformance: Conformance) -> Iterator[str]:
    rows = [
        [scenario.name, *(verdict_word(conformance, result) for result in results)]
        for scenario, results in matrix(conformance).items()
    ]
    return _aligned([["scenario", *labels(conformance.runtimes).values()], *rows])


def _details(conformance: Conformance) -> Iterator[str]:
    """Each new failure under its requirement, then each reason for another verdict."""
    names = labels(conformance.runtimes)
    notes: dict[str, dict[str, tuple[str, list[str]]]] = {}
    for result in conformance.results:
        entries = [
            (_heading(failure), f"{result.scenario.name}: {_problem(result, failure)}")
            for failure in result.failures
            if not conformance.is_known(result, failure)
        ]
        if result.reason and result.reason != NO_TOOL:
            entries.append((f"{result.verdict}: {result.reason}", result.scenario.name))
        for heading, text in entries:
            runtimes = notes.setdefault(heading, {}).setdefault(result.scenario.name, (text, []))[1]
            runtimes += {names[result.runtime]} - set(runtimes)
    for heading, scenarios in sorted(notes.items()):
        yield heading
        for text, runtimes in list(scenarios.values())[:_SCENARIOS_SHOWN]:
            yield f"  {text}" + (f" [{', '.join(runtimes)}]" if len(names) > 1 else "")
        if len(scenarios) > _SCENARIOS_SHOWN:
            yield f"  and {len(scenarios) - _SCENARIOS_SHOWN} more"


def _heading(failure: Failure) -> str:
    requirement = failure.first.requirement
    return f"{requirement.id}: {requirement.says} ({requirement.reference})"


def _problem(result: Result, failure: Failure) -> str:
    return message(result, failure).partition(f"; {failure.first.requirement.says}")[0]


def _callbacks(conformance: Conformance) -> Iterator[str]:
    for column, label in enumerate(labels(conformance.runtimes).values()):
        rows = [
            [f"  {name}", cells[column].answer, ", ".join(cells[column].broken)]
            for name, cells in by_callback(conformance).items()
            if cells[column].broken or cells[column].answer not in ("always", "not asked")
        ]
        if rows:
            yield f"{label}, callbacks that are not always dispatched or that break requirements:"
            yield from _aligned(rows)


def _summary(conformance: Conformance) -> Iterator[str]:
    for entry in conformance.fixed():
        yield f"no longer fails, but is listed as known: {entry.scenario} ({entry.requirement})"
    for runtime in conformance.unjudged_runtimes():
        yield f"{runtime.name}: not judged: {NO_TOOL}"
    for runtime in conformance.runtimes:
        yield f"{runtime.name} with {conformance.compiler.name}: {tally(conformance, runtime)}"

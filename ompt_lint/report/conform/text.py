"""Conformance for a person at a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ompt_lint.execute.bench import NO_TOOL
from ompt_lint.execute.conform import Conformance
from ompt_lint.report.conform import summary
from ompt_lint.report.conform.tables import (
    labels,
    matrix,
    news,
    problem,
    remarks,
    tally,
    verdict_word,
)
from ompt_lint.report.text import printable

_SCENARIOS_SHOWN = 4
# A longer list has only the scenarios that some runtime does not pass.
_ROWS_SHOWN = 100


def render(conformance: Conformance) -> str:
    sections = (
        _ranking,
        _differences,
        _failures,
        _warnings,
        _reasons,
        _interface,
        _matrix,
        _news,
        _end,
    )
    blocks = (list(section(conformance)) for section in sections)
    return "\n".join("".join(printable(line) + "\n" for line in block) for block in blocks if block)


def _aligned(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    texts = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _ranking(conformance: Conformance) -> Iterator[str]:
    yield "OMPT conformance. " + ". ".join(
        f"{k}: {v}" for k, v in summary.conditions(conformance).items()
    )
    yield ""
    head = ("runtime", "scenarios", "requirements broken", "callbacks and entry points")
    rows = [
        (each.title, each.tally, each.broken, each.interface)
        for each in summary.ranking(conformance)
    ]
    yield from _aligned([head, *rows])


def _differences(conformance: Conformance) -> Iterator[str]:
    if rows := [
        [requirement.id, *words] for requirement, words in summary.differences(conformance)
    ]:
        yield from _aligned([["where they differ", *labels(conformance.runtimes).values()], *rows])


def _failures(conformance: Conformance) -> Iterator[str]:
    """Each failure that is not known, under its requirement."""
    names = labels(conformance.runtimes)
    for breach in summary.breaches(conformance):
        lines = []
        for scenario, cases in breach.by_scenario.items():
            new = [
                (result, failure)
                for result, _ in cases
                for failure in result.failures
                if failure.requirement == breach.requirement.id
                and conformance.stops(result, failure)
            ]
            runtimes = ", ".join(dict.fromkeys(names[result.runtime] for result, _ in new))
            lines += [
                f"  {scenario}: {problem(*case)}" + f" [{runtimes}]" * (len(names) > 1)
                for case in new[:1]
            ]
        if lines:
            requirement = breach.requirement
            yield f"{requirement.id}: {requirement.says} ({requirement.reference})"
            yield from lines[:_SCENARIOS_SHOWN]
            yield from [f"  and {len(lines) - _SCENARIOS_SHOWN} more"] * (
                len(lines) > _SCENARIOS_SHOWN
            )


def _warnings(conformance: Conformance) -> Iterator[str]:
    if found := summary.breaches(conformance, warnings=True):
        yield "Warnings, on what is allowed or not required of this version:"
        rows = [
            (f"  {b.requirement.id}", f"{len(b.by_scenario)} scenarios", b.requirement.says)
            for b in found
        ]
        yield from _aligned(rows)


def _reasons(conformance: Conformance) -> Iterator[str]:
    scenarios: dict[str, dict[str, None]] = defaultdict(dict)
    for result in conformance.results:
        if result.reason and result.reason != NO_TOOL:
            scenarios[f"{result.verdict}: {result.reason}"][result.scenario.name] = None
    for heading, names in sorted(scenarios.items()):
        more = len(names) - _SCENARIOS_SHOWN
        yield heading
        yield f"  {', '.join(list(names)[:_SCENARIOS_SHOWN])}" + f" and {more} more" * (more > 0)


def _interface(conformance: Conformance) -> Iterator[str]:
    uses = summary.interface(conformance)
    for column, label in enumerate(labels(conformance.runtimes).values()):
        cells = [(name, row[column]) for name, row in uses.items()]
        rows = [
            (f"  {name}", use.status, ", ".join(filter(None, [use.answer, *use.because])))
            for name, use in cells
            if use.status in ("unreliable", "absent")
        ]
        if rows:
            yield f"{label}, callbacks and entry points that a tool cannot rely on:"
            yield from _aligned(rows)


def _matrix(conformance: Conformance) -> Iterator[str]:
    rows = [
        [scenario.name, *(verdict_word(conformance, result) for result in results)]
        for scenario, results in matrix(conformance).items()
    ]
    if len(rows) > _ROWS_SHOWN:
        rows = [row for row in rows if set(row[1:]) != {"pass"}]
    if rows:
        yield from _aligned([["scenario", *labels(conformance.runtimes).values()], *rows])


def _news(conformance: Conformance) -> Iterator[str]:
    names = labels(conformance.runtimes)
    for result in conformance.results:
        for line in news(conformance, result):
            yield f"new or worse on {names[result.runtime]}: {result.scenario.name}: {line}"


def _end(conformance: Conformance) -> Iterator[str]:
    yield from remarks(conformance)
    for runtime in conformance.runtimes:
        yield f"{runtime.name} with {conformance.compiler.name}: {tally(conformance, runtime)}"

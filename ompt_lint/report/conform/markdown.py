"""Conformance for a pull request or a job summary."""

from collections.abc import Iterable, Iterator

from ompt_lint.execute.conform import Conformance
from ompt_lint.report.conform.causes import facts
from ompt_lint.report.conform.gate import news
from ompt_lint.report.conform.tables import (
    by_callback,
    labels,
    matrix,
    message,
    remarks,
    tally,
    verdict_word,
)
from ompt_lint.report.markdown import escape


def render(conformance: Conformance) -> str:
    return "".join(line + "\n" for line in _lines(conformance))


def _table(head: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    for row in (head, ["---"] * len(head), *rows):
        yield f"| {' | '.join(row)} |"
    yield ""


def _lines(conformance: Conformance) -> Iterator[str]:
    names = {runtime: escape(name) for runtime, name in labels(conformance.runtimes).items()}
    yield from (f"# OMPT conformance with {escape(conformance.compiler.name)}", "")
    yield from (f"- {escape(r.name)}: {tally(conformance, r)}" for r in conformance.runtimes)
    yield from (f"- {escape(line)}" for line in remarks(conformance))
    yield from ("", "## Causes", "")
    causes = (
        [names[runtime], escape(cause.id), escape(cause.title), escape("; ".join(facts(cause)))]
        for runtime, found in conformance.causes.items()
        for cause in found
        if conformance.is_new_cause(runtime, cause)
    )
    yield from _table(
        ["Runtime", "New cause" if conformance.rulings else "Cause", "What happens", "About it"],
        causes,
    )
    yield from ("## Scenarios", "")
    words = (
        [escape(scenario.name), *(verdict_word(conformance, result) for result in results)]
        for scenario, results in matrix(conformance).items()
    )
    stressed = (
        [f"**{w}**" if w in ("fail", "error", "worse") else w for w in row] for row in words
    )
    yield from _table(["Scenario", *names.values()], stressed)
    yield from ("## Callbacks", "")
    callbacks = (
        [
            f"`{name}`",
            *("; breaks ".join(filter(None, [c.answer, ", ".join(c.broken)])) for c in cells),
        ]
        for name, cells in by_callback(conformance).items()
    )
    yield from _table(["Callback", *names.values()], callbacks)
    details = [
        [escape(result.scenario.name), names[result.runtime], escape(text)]
        for result in conformance.results
        for text in (
            *news(conformance, result),
            *(message(result, failure) for failure in result.failures),
            result.reason,
        )
        if text
    ]
    if details:
        yield from ("## Details", "")
        yield from _table(["Scenario", "Runtime", "What happened"], details)

"""The verdicts as feature macros, for a tool's build. What was not judged has no macro."""

import re
from collections.abc import Iterator

from ompt_lint.execute.conform import Conformance
from ompt_lint.model.reach import requirements_of
from ompt_lint.output import GENERATED
from ompt_lint.report.conform import summary
from ompt_lint.report.conform.tables import matrix, titles
from ompt_lint.trace.requirements import requirements

FORMAT_VERSION = 1
_LEGEND = (
    "OMPT_LINT_HAS_name       the callback or entry point exists",
    "OMPT_LINT_RELIABLE_name  it was used, and broke no requirement",
    "OMPT_LINT_HOLDS_id       the requirement was put to the test, and held",
    "OMPT_LINT_PASSES_name    the scenario passed",
    "With several runtimes, 1 means that it is so on all of them.",
)


def heading(conformance: Conformance) -> list[str]:
    """Lines for a comment. They have only characters that end no comment."""
    runtimes = ", ".join(titles(conformance).values())
    lines = [f"{GENERATED} for {runtimes}, with {conformance.compiler.name}.", *_LEGEND]
    return [re.sub(r"[^\w ,.()+-]", "_", line, flags=re.ASCII) for line in lines]


def macros(conformance: Conformance) -> dict[str, int]:
    found = {"OMPT_LINT_FEATURES_VERSION": FORMAT_VERSION}
    for name, values in _features(conformance):
        macro = "OMPT_LINT_" + re.sub(r"[^A-Za-z0-9]+", "_", name).upper()
        if False in values or None not in values:
            # Two scenarios may come to one name.
            found[macro] = int(all(values) and found.get(macro, 1))
    return found


def _features(conformance: Conformance) -> Iterator[tuple[str, list[bool | None]]]:
    """A value for each runtime; None where it was not judged."""
    for name, uses in summary.interface(conformance).items():
        statuses, short = [use.status for use in uses], name.removeprefix("ompt_")
        unknown = [status == "not exercised" for status in statuses]
        for kind, good in (("HAS", ("reliable", "unreliable")), ("RELIABLE", ("reliable",))):
            yield (
                f"{kind}_{short}",
                [None if u else s in good for s, u in zip(statuses, unknown, strict=True)],
            )
    rows = matrix(conformance)
    reach = {scenario: requirements_of(scenario) for scenario in rows}
    for name, requirement in requirements().items():
        values: list[bool | None] = []
        for column in range(len(conformance.runtimes)):
            results = [
                row[column] for row in rows.values() if row[column].verdict in ("pass", "fail")
            ]
            broken = any(f.requirement == name for result in results for f in result.findings)
            tested = conformance.strictness.includes(requirement) and any(
                name in reach[r.scenario] for r in results
            )
            values.append(False if broken else True if tested else None)
        yield f"HOLDS_{name}", values
    for scenario, row in rows.items():
        yield f"PASSES_{scenario.name}", [{"pass": True, "fail": False}.get(r.verdict) for r in row]

"""The verdicts as feature macros, for a tool's build. What was not judged has no macro."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ompt_lint.execute.conform import Conformance
from ompt_lint.model.reach import requirements_of
from ompt_lint.output.kinds import GENERATED
from ompt_lint.report.conform.reliability import Use, interface
from ompt_lint.report.conform.tables import matrix, titles
from ompt_lint.trace.events import CALLBACK_PREFIX
from ompt_lint.trace.requirements import requirements
from ompt_lint.triage.deviations import deviations, foreign_scenarios

FORMAT_VERSION = 1
_LEGEND = (
    "OMPT_LINT_HAS_name       the callback or entry point exists",
    "OMPT_LINT_RELIABLE_name  it was used, and broke no requirement",
    "OMPT_LINT_HOLDS_id       the requirement was put to the test, and held",
    "OMPT_LINT_PASSES_name    the scenario passed",
    "With several runtimes, 1 means that it is so on all of them.",
    "OMPT_LINT_DEVIATION_id   the runtime has this known deviation, or any of several has",
)
# A value for each runtime; None where it was not judged.
Values = list[bool | None]


@dataclass(frozen=True)
class Macro:
    value: int
    reason: str = ""

    @property
    def comment(self) -> str:
        return _plain(self.reason)


def heading(conformance: Conformance) -> list[str]:
    runtimes = ", ".join(titles(conformance).values())
    return list(
        map(_plain, [f"{GENERATED} for {runtimes}, with {conformance.compiler.name}.", *_LEGEND])
    )


def _plain(text: str) -> str:
    """With only characters that end no comment."""
    return re.sub(r"[^\w ,.:'()+-]", "_", text.replace("`", ""), flags=re.ASCII)


def macros(conformance: Conformance) -> dict[str, Macro]:
    found = {"OMPT_LINT_FEATURES_VERSION": Macro(FORMAT_VERSION)}
    for name, values, reason in _features(conformance):
        if False in values or None not in values:
            # Two scenarios may come to one name.
            value = int(all(values) and found.get(_macro(name), Macro(1)).value)
            found[_macro(name)] = Macro(value, "" if value else reason)
    for name, values in _deviations(conformance).items():
        if True in values or None not in values:
            found[_macro(f"DEVIATION_{name}")] = Macro(int(any(values)), deviations()[name].title)
    return found


def _macro(name: str) -> str:
    return "OMPT_LINT_" + re.sub(r"[^A-Za-z0-9]+", "_", name).upper()


def _deviations(conformance: Conformance) -> dict[str, Values]:
    """A runtime is free of one only if that one's own scenario was judged."""
    shown = {(r.runtime, each.deviation_id) for r in conformance.results for each in r.sightings}
    judged = {(r.runtime, r.scenario.name) for r in conformance.results if r.observation.is_judged}
    foreign = foreign_scenarios(conformance.compiler.family)
    return {
        name: [
            True if (r, name) in shown else False if (r, each.scenario) in judged else None
            for r in conformance.runtimes
        ]
        for name, each in deviations().items()
        if each.scenario not in foreign
    }


def _features(conformance: Conformance) -> Iterator[tuple[str, Values, str]]:
    ran = {result.scenario.name for result in conformance.results}
    untried = (
        each
        for name in _deviations(conformance)
        if (each := deviations()[name]).scenario not in ran
    )
    # A few chosen scenarios may all miss a known defect.
    doubtful = {
        CALLBACK_PREFIX + name for each in untried if not each.legal for name in each.callbacks
    }
    for name, uses in interface(conformance).items():
        short, reason = name.removeprefix("ompt_"), "; ".join(dict.fromkeys(map(str, uses)))
        yield f"HAS_{short}", [_verdict(use, use.status != "absent") for use in uses], ""
        reliable = (_verdict(use, use.status == "reliable") for use in uses)
        yield (
            f"RELIABLE_{short}",
            [None if each and name in doubtful else each for each in reliable],
            reason,
        )
    rows = matrix(conformance)
    reach = {scenario: requirements_of(scenario) for scenario in rows}
    for name, requirement in requirements().items():
        values: Values = []
        for runtime in conformance.runtimes:
            results = [
                each for each in conformance.results_of(runtime) if each.observation.is_judged
            ]
            broken = any(f.requirement == name for result in results for f in result.findings)
            tested = conformance.strictness.includes(requirement) and any(
                name in reach[r.scenario] for r in results
            )
            values.append(False if broken else True if tested else None)
        yield f"HOLDS_{name}", values, ""
    for scenario, row in rows.items():
        yield (
            f"PASSES_{scenario.name}",
            [{"pass": True, "fail": False}.get(r.verdict) for r in row],
            "",
        )


def _verdict(use: Use, holds: bool) -> bool | None:
    return None if use.status == "not exercised" else holds

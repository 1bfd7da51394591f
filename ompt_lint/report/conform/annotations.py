"""Causes and untested sites as findings at a runtime's own lines, for SARIF and GitHub."""

from collections.abc import Iterator

from ompt_lint.blame.blamed import Blamed
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.findings.finding import Finding, Outcome, Unchecked
from ompt_lint.report.conform.causes import facts
from ompt_lint.report.conform.gate import in_words, some_of
from ompt_lint.trace.wording import summary_of
from ompt_lint.triage.causes import Cause


def outcome(conformance: Blamed) -> Outcome:
    """What has no line stands at the library."""
    findings = [
        each for runtime in conformance.runtimes for each in _findings(conformance, runtime)
    ]
    unchecked = [
        Unchecked(result.runtime.name, f"{result.scenario.name}: {result.reason}")
        for result in conformance.results
        if result.verdict == "error"
    ]
    unchecked += (
        Unchecked(each.name, "it starts no tool") for each in conformance.unjudged_runtimes()
    )
    return Outcome(findings, unchecked, [runtime.name for runtime in conformance.runtimes])


def _findings(conformance: Blamed, runtime: Runtime) -> Iterator[Finding]:
    for cause in conformance.causes[runtime]:
        if conformance.is_new_cause(runtime, cause):
            yield _of_cause(conformance, runtime, cause)
    for result in conformance.results_of(runtime):
        for each in (each for each in conformance.news(result) if not each.sighting):
            message = f"{result.scenario.name}: {in_words(each, result)}"
            yield Finding("conform/changed", "error", runtime.name, 1, 1, message)
    if sources := conformance.sources:
        for site in conformance.untested(runtime):
            message = f"no scenario reaches this call of {site.callback} in {site.function}"
            path, line = sources.shown(site.path), site.first_line
            yield Finding(
                "conform/untested-site",
                "warning" if sources.changes else "note",
                path,
                line,
                1,
                message,
            )


def _of_cause(conformance: Blamed, runtime: Runtime, cause: Cause) -> Finding:
    violation, suspects = cause.first.symptom.first, conformance.suspects(runtime, cause)
    first = next((each for each in suspects if each.spot.path and each.spot.line), None)
    parts = [f"{cause.title} ({cause.id})", *([summary_of(violation)] if cause.deviation else ())]
    parts += *facts(cause), f"in {some_of(cause.scenarios)}"
    if others := [str(each.spot) for each in suspects[:3] if each is not first]:
        parts.append(f"{'or else' if first else 'likely'} in {', '.join(others)}")
    path, line = (first.spot.path, first.spot.line) if first else (None, None)
    return Finding(
        f"trace/{violation.rule}",
        cause.severity,
        path or runtime.name,
        line or 1,
        1,
        "; ".join(parts),
        reference=violation.requirement.reference,
    )

"""`trace`: holds trace files to the required sequences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.findings.finding import Finding, Outcome, Unchecked
from ompt_lint.findings.rules import builtin_rules, matching
from ompt_lint.trace.checker import KEPT_PER_REQUIREMENT, Checker
from ompt_lint.trace.readers import open_trace
from ompt_lint.trace.requirements import Requirement, Strictness, Violation, requirements


def check_traces(
    paths: Iterable[Path],
    version: str | None = None,
    *,
    pedantic: bool = False,
    select: Sequence[str] = (),
    ignore: Sequence[str] = (),
    on_unjudged: Callable[[Path, list[Requirement]], None] | None = None,
) -> Outcome:
    """Streams each file; `-` is standard input.

    `select` and `ignore` take rule ids, requirement ids and areas such as `locks`. `on_unjudged`
    hears of the requirements that a trace's format or callbacks cannot show.
    """
    selected, ignored = _named(select), _named(ignore)
    outcome = Outcome()
    for path in paths:
        outcome.files.append(str(path))
        checker, violations = _check(path, Strictness(version, pedantic), outcome.unchecked)
        if checker is None:
            continue
        shown = [
            violation
            for violation in violations
            if (names := {violation.requirement.id, f"trace/{violation.rule}"})
            and not names & ignored
            and (not select or names & selected)
        ]
        outcome.findings += sorted(_findings(path, shown, checker), key=Finding.sort_key)
        if on_unjudged and all(entry.path != str(path) for entry in outcome.unchecked):
            on_unjudged(path, checker.unjudged)
    return outcome


def _check(
    path: Path, strictness: Strictness, unchecked: list[Unchecked]
) -> tuple[Checker | None, list[Violation]]:
    checker = None
    try:
        with open_trace(path) as (header, events):
            checker = Checker(header, strictness)
            last = None
            for last in events:
                checker.feed(last)
    except InputError as error:
        # What follows a line that cannot be read would be judged without it, so it is not judged.
        unchecked.append(Unchecked(str(path), error.cause, error.line))
        return checker, checker.violations if checker else []
    if last is None:
        unchecked.append(Unchecked(str(path), "the trace holds no events"))
    elif last.get("lost"):
        unchecked.append(Unchecked(str(path), f"events were lost: {last['lost']}", last["line"]))
    elif (still_open := checker.finish()) and "replaced" not in last:
        subject = f"{len(still_open)} begun or created objects"
        stop = Violation(requirements()["tool.finalized"], "incomplete", last, subject)
        return checker, [*checker.violations, stop]
    return checker, checker.violations


def _findings(path: Path, violations: list[Violation], checker: Checker) -> Iterable[Finding]:
    last_of = {violation.requirement.id: violation for violation in violations}
    for violation in violations:
        finding = violation.finding(str(path))
        more = checker.counts[violation.requirement.id] - KEPT_PER_REQUIREMENT
        if more > 0 and last_of[violation.requirement.id] is violation:
            finding = replace(finding, message=f"{finding.message}; {more} more like it follow")
        yield finding


def _named(names: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for name in names:
        ids = {known for known in requirements() if name in (known, known.partition(".")[0])}
        if not ids and "." in name:
            raise InputError(f"no requirement '{name}'{did_you_mean(name, requirements())}")
        found |= ids or matching(builtin_rules(), [name])
    return found

"""The views of the results that several formats share."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.execute.bench import NO_TOOL, VERDICTS, Result
from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.known import CHOICE
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import settable_callbacks

_GENERIC = re.compile(r"/|\.+|usr|lib(64)?|src|runtime|build|.*-linux-gnu|lib\w+\.so.*")


@dataclass(frozen=True)
class CallbackCell:
    """What a runtime answered to a callback's registration, and what it then got wrong."""

    answer: str
    broken: tuple[str, ...]


def labels(runtimes: Sequence[Runtime]) -> dict[Runtime, str]:
    """The part of each runtime's name that tells it from the others, or from any other."""
    parts = [list(Path(runtime.name).parts) for runtime in runtimes]
    if len(parts) == 1:
        telling = [part for part in parts[0] if not _GENERIC.fullmatch(part)]
        return {runtimes[0]: (telling or parts[0] or [runtimes[0].name])[-1]}
    for end in (0, -1):
        while all(len(p) > 1 and p[end] == parts[0][end] for p in parts):
            for each in parts:
                del each[end]
    return {runtime: str(Path(*each)) for runtime, each in zip(runtimes, parts, strict=True)}


def titles(conformance: Conformance) -> dict[Runtime, str]:
    """Each label with the name and version that the runtime gives itself."""
    told = {
        r.runtime: r.header.about.get("runtime") for r in conformance.results if r.used and r.header
    }
    return {
        runtime: f"{label} ({str(told[runtime]).replace(' version:', '')})"
        if told.get(runtime)
        else label
        for runtime, label in labels(conformance.runtimes).items()
    }


def matrix(conformance: Conformance) -> dict[Scenario, list[Result]]:
    rows: dict[Scenario, list[Result]] = {}
    for result in conformance.results:
        rows.setdefault(result.scenario, []).append(result)
    return rows


def verdict_word(conformance: Conformance, result: Result) -> str:
    """`worse` is a scenario that does not fail, but that the known failures would not let pass."""
    if result.verdict in ("pass", "unsupported") and conformance.is_new(result):
        return "worse"
    known = result.verdict == "fail" and not conformance.is_new(result)
    return "known" if known else result.verdict


def tally(conformance: Conformance, runtime: Runtime) -> str:
    words = Counter(
        verdict_word(conformance, r) for r in conformance.results if r.runtime == runtime
    )
    return ", ".join(
        f"{words[word]} {word}" for word in (*VERDICTS, "known", "worse") if words[word]
    )


def callbacks_at_fault(failure: Failure) -> list[str]:
    return failure.callbacks


def by_callback(conformance: Conformance) -> dict[str, list[CallbackCell]]:
    """A row for each callback that any scenario registered, with a cell for each runtime."""
    columns = [
        _column([result for result in conformance.results if result.runtime == runtime])
        for runtime in conformance.runtimes
    ]
    unasked = CallbackCell("not asked", ())
    return {
        name: [column.get(name, unasked) for column in columns]
        for name in settable_callbacks()
        if any(name in column for column in columns)
    }


def _column(results: Iterable[Result]) -> dict[str, CallbackCell]:
    answers: dict[str, str] = {}
    broken: dict[str, set[str]] = {}
    for result in results:
        answers |= result.header.callbacks if result.header else {}
        for failure in result.failures:
            for name in callbacks_at_fault(failure):
                broken.setdefault(name, set()).add(failure.requirement)
    return {
        name: CallbackCell(
            str(answer).removeprefix("ompt_set_"), tuple(sorted(broken.get(name, ())))
        )
        for name, answer in answers.items()
    }


def message(result: Result, failure: Failure) -> str:
    return failure.finding(result.scenario.name).message


def problem(result: Result, failure: Failure) -> str:
    """The message without the requirement's words, for a place that has those already."""
    return message(result, failure).partition(f"; {failure.first.requirement.says}")[0]


def news(conformance: Conformance, result: Result) -> list[str]:
    """What a gate with known failures would not let pass, in the words of that file."""
    found = [
        f"{failure.step.path}: {words} ({failure.requirement})"
        for failure in result.findings
        if conformance.gate
        and conformance.gate.sees_warnings
        and conformance.stops(result, failure)
        for _, _, words in sorted(conformance.gate.new_findings(result, failure))
    ]
    return [*found, *conformance.losses(result)]


def remarks(conformance: Conformance) -> list[str]:
    """What else a reader must know before trusting the verdicts."""
    lines = [
        f"no longer fails, but is listed as known: {entry.scenario} ({entry.requirement})"
        for entry in conformance.fixed()
    ]
    for (scenario, runtime), findings in conformance.unsteady.items():
        lines += (
            f"not known, but did not come back when run again: {scenario} on {runtime.name}: "
            f"{words} ({requirement})"
            for requirement, _, words in sorted(findings)
            if requirement != CHOICE
        )
    return lines + [f"{r.name}: not judged: {NO_TOOL}" for r in conformance.unjudged_runtimes()]

"""The views of the results that several formats share."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.execute.bench import VERDICTS, Result
from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import Scenario
from ompt_lint.trace.events import settable_callbacks


@dataclass(frozen=True)
class CallbackCell:
    """What a runtime answered to a callback's registration, and what it then got wrong."""

    answer: str
    broken: tuple[str, ...]


def labels(runtimes: Sequence[Runtime]) -> dict[Runtime, str]:
    """Each runtime's name without the folders and the file name that all of them share."""
    parts = [list(Path(runtime.name).parts) for runtime in runtimes]
    for end in (0, -1) if len(parts) > 1 else ():
        while all(len(p) > 1 and p[end] == parts[0][end] for p in parts):
            for each in parts:
                del each[end]
    return {runtime: str(Path(*each)) for runtime, each in zip(runtimes, parts, strict=True)}


def matrix(conformance: Conformance) -> dict[Scenario, list[Result]]:
    rows: dict[Scenario, list[Result]] = {}
    for result in conformance.results:
        rows.setdefault(result.scenario, []).append(result)
    return rows


def verdict_word(conformance: Conformance, result: Result) -> str:
    known = result.verdict == "fail" and not conformance.is_new(result)
    return "known" if known else result.verdict


def tally(conformance: Conformance, runtime: Runtime) -> str:
    words = Counter(
        verdict_word(conformance, r) for r in conformance.results if r.runtime == runtime
    )
    return ", ".join(f"{words[word]} {word}" for word in (*VERDICTS, "known") if words[word])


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

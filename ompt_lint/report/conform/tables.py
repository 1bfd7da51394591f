"""The views of the results that several formats share."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.results import NO_TOOL, VERDICTS, Result
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.model.judge.failures import Failure
from ompt_lint.model.scenario import Scenario
from ompt_lint.report.conform import gate
from ompt_lint.trace.events import settable_callbacks
from ompt_lint.trace.wording import summary_of
from ompt_lint.triage.causes import Cause
from ompt_lint.triage.signature import Signature

_PROBLEMS_SHOWN = 4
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
    if result.verdict in ("pass", "unsupported") and conformance.stops(result):
        return "worse"
    known = result.verdict == "fail" and not conformance.stops(result)
    return "known" if known else result.verdict


def tally(conformance: Conformance, runtime: Runtime) -> str:
    words = Counter(
        verdict_word(conformance, r) for r in conformance.results if r.runtime == runtime
    )
    return ", ".join(
        f"{words[word]} {word}" for word in (*VERDICTS, "known", "worse") if words[word]
    )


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
            for name in failure.callbacks:
                broken.setdefault(name, set()).add(failure.requirement)
    return {
        name: CallbackCell(
            str(answer).removeprefix("ompt_set_"), tuple(sorted(broken.get(name, ())))
        )
        for name, answer in answers.items()
    }


def message(result: Result, failure: Failure) -> str:
    return failure.finding(result.scenario.name).message


def problem(failure: Failure) -> str:
    """The message without the requirement's words, for a place that has those already."""
    return f"{failure.step.path}: {summary_of(failure.first)}"


def problems(conformance: Conformance, cause: Cause) -> list[tuple[str, str]]:
    """A few of its different messages, each with its scenario. The plainest comes first."""
    found: dict[Signature, tuple[str, str]] = {}
    for each in (
        cause.first,
        *(s for s in cause.sightings if s.symptom.severity == cause.severity),
    ):
        if len(found) < _PROBLEMS_SHOWN and each.symptom.signature not in found:
            found[each.symptom.signature] = (
                each.setting.scenario,
                problem(conformance.result_with(each).failure_of(each)),
            )
    return list(found.values())


def conditions(conformance: Conformance) -> dict[str, str]:
    """How the run was made."""
    version, scenarios = conformance.strictness.version, len(matrix(conformance))
    options = [f"--{name} {value}" for name, value in conformance.options.items()]
    options += ["--pedantic"] if conformance.strictness.pedantic else []
    used = {
        "Command": shlex.join([*conformance.compiler.words, *conformance.compiler.flags(())]),
        "Launcher": str(conformance.launcher or ""),
        "Offloading library": ", ".join(conformance.offload_libraries),
    }
    return {
        "Compiler": conformance.compiler.name,
        **{name: value for name, value in used.items() if value},
        "Held to": f"OpenMP {version}"
        if version
        else "what every version from OpenMP 5.0 to 6.0 requires",
        "Scenarios": f"{scenarios} of {conformance.suite_size or scenarios}",
        "Options": " ".join(options) or "none",
        "Date": f"{conformance.date:%Y-%m-%d %H:%M} UTC",
    }


def remarks(conformance: Conformance) -> list[str]:
    """What else a reader must know before trusting the verdicts."""
    names = labels(conformance.runtimes)
    lines = [
        f"{names[runtime]}: {line}" if len(names) > 1 else line
        for runtime in conformance.runtimes
        for line in gate.remarks(conformance, runtime)
    ]
    return lines + [f"{r.name}: not judged: {NO_TOOL}" for r in conformance.unjudged_runtimes()]

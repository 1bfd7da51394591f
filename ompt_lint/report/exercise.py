"""The result of `exercise`. Text and JSON add to the general formats what only it has."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from ompt_lint.exercise.failing_play import FailingPlay
from ompt_lint.exercise.jobs import plays_in
from ompt_lint.exercise.result import ExerciseResult
from ompt_lint.report import formats, text
from ompt_lint.triage.search import Tally

_EVENTS_SHOWN = 10
_FRAMES_SHOWN = 6
_PRINTED_SHOWN = 8


def render(result: ExerciseResult, format_name: str) -> str:
    if format_name == "text":
        return "".join(text.printable(line) + "\n" for line in _text(result))
    rendered = formats.render(result.outcome(), format_name)
    return _with_details(rendered, result) if format_name == "json" else rendered


def progress(tally: Tally[FailingPlay]) -> str:
    scenarios = text.counted(tally.counts["scenarios"], "scenario")
    return f"{text.counted(plays_in(tally), 'play')} of {scenarios}"


def _text(result: ExerciseResult) -> Iterator[str]:
    outcome = result.outcome()
    for finding, case in zip_longest(outcome.findings, result.cases):
        yield from text.describe(finding)
        yield from (f"    {line}" for line in (_evidence(case) if case else ()))
        yield ""
    yield from _deviations(result)
    yield from (f"not played: {name}, since {why}" for name, why in result.left_out.items())
    yield from map(text.describe_unchecked, outcome.unchecked)
    counts = result.tally.counts
    asides = [
        f"{counts[status]} {status}"
        for status in ("verified", "samples", "declined", "cut short", "illegal")
        if counts[status]
    ]
    if known := len(result.tally.known):
        asides.append(f"{known} known findings")
    yield (
        f"{text.summary(outcome)}; {progress(result.tally)}"
        + (f" ({', '.join(asides)})" if asides else "")
        + f" in {result.elapsed:.0f} s, as OpenMP {', '.join(result.versions)}"
        + f", seed {result.seed}"
    )


def _deviations(result: ExerciseResult) -> Iterator[str]:
    if not result.deviations:
        return
    yield "Known runtime deviations that touch this tool's callbacks (no fault of the tool):"
    ordered = sorted(result.deviations, key=lambda each: (-len(each.seen), each.versions))
    for versions, group in groupby(ordered, lambda each: each.versions):
        yield f"  {versions}:"
        for each in group:
            played = ", played" if each.id in result.played else ""
            yield f"    {each.title} ({each.id}{played})"
    yield ""


def _evidence(case: FailingPlay) -> Iterator[str]:
    events, stack = case.events, case.failure.short_stack
    if case.failure.rule == "wrong-result" and case.is_shrunk:
        yield "= program: " + json.dumps(case.play.scenario.document["steps"]).replace('"', "")
    if events:
        shrunk = "" if case.is_shrunk else ", not fully shrunk"
        yield f"= after {text.counted(len(events), 'event')}{shrunk}:"
        if len(events) > _EVENTS_SHOWN:
            yield "    …"
        yield from (f"    {event}" for event in events[-_EVENTS_SHOWN:])
    if stack:
        yield "= allocated at:" if case.failure.rule == "memory-growth" else "= stack:"
        yield from (f"    {place}" for place in stack[:_FRAMES_SHOWN])
    if len(last_words := case.failure.incident.last_words) > 1:
        yield "= the tool printed:"
        yield from (f"    {line}" for line in _ends(last_words))
    if case.others:
        yield "= also flaky, and perhaps of one cause:"
        yield from (f"    {other}" for other in _others(case))
    if case.folder:
        yield f"= replay: {case.folder / 'run.sh'} [gdb]"


def _ends(lines: Sequence[str]) -> Sequence[str]:
    half = _PRINTED_SHOWN // 2
    return lines if len(lines) <= _PRINTED_SHOWN else [*lines[:half], "…", *lines[-half:]]


def _others(case: FailingPlay) -> list[str]:
    return [f"{each.what} at {each.source or each.incident.doing}" for each in case.others]


def _with_details(rendered: str, result: ExerciseResult) -> str:
    document = json.loads(rendered)
    for finding, case in zip(document["findings"], result.cases, strict=False):
        finding |= {
            "events": case.events,
            "shrunk": case.is_shrunk,
            "stack": list(map(str, case.failure.stack)),
            "spec": case.play.version,
            "liberties": case.liberties,
            "deviations": case.deviations,
            "flaky": case.rate and case.rate._asdict(),
            "also": _others(case),
            "printed": _ends(case.failure.incident.last_words),
            "provoked": case.provoked,
            "replay": case.folder and str(case.folder),
        }
    document |= {
        "seed": result.seed,
        "specs": result.versions,
        "callbacks": result.registered,
        "counts": result.tally.counts,
        "not_played": result.left_out,
        "deviations": [
            {
                "id": each.id,
                "title": each.title,
                "seen": each.seen,
                "callbacks": each.callbacks,
                "played": each.id in result.played,
            }
            for each in result.deviations
        ],
    }
    return json.dumps(document, indent=2) + "\n"

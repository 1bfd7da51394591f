"""Conformance for a person at a terminal, in two screens. `text_in_full` leaves nothing out."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from ompt_lint.blame.blamed import Blamed
from ompt_lint.execute.results import NO_TOOL
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.report.conform.causes import HEADINGS, brief, facts, reports
from ompt_lint.report.conform.comparison import POINTS, cause_rows, ranking
from ompt_lint.report.conform.gate import news, some_of
from ompt_lint.report.conform.reliability import interface
from ompt_lint.report.conform.tables import (
    conditions,
    labels,
    matrix,
    problem,
    remarks,
    tally,
    verdict_word,
)
from ompt_lint.report.text import counted, printable
from ompt_lint.triage.causes import Cause, Harm

_WIDTH = 100
# A list that is longer than these is cut down.
_CAUSES_IN_FULL, _SCENARIOS_IN_FULL, _NEWS_IN_FULL = 12, 24, 12


def render(conformance: Blamed, in_full: bool = False) -> str:
    blocks = [
        _heading(conformance),
        _differences(conformance),
        _causes(conformance, in_full),
        _interface(conformance) if in_full or conformance.focus else (),
        _coverage(conformance),
        _reasons(conformance, in_full),
        _matrix(conformance) if in_full or len(matrix(conformance)) <= _SCENARIOS_IN_FULL else (),
        _news(conformance, in_full),
        _end(conformance),
    ]
    texts = ("".join(printable(line) + "\n" for line in block) for block in blocks)
    return "\n".join(filter(None, texts))


def _aligned(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    texts = [list(map(str, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    for row in texts:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()


def _wrapped(words: Sequence[str]) -> list[str]:
    lines = textwrap.wrap(
        ", ".join(words), _WIDTH - 2, break_on_hyphens=False, break_long_words=False
    )
    return [f"  {line}" for line in lines]


def _heading(conformance: Blamed) -> Iterator[str]:
    yield "OMPT conformance. " + ". ".join(f"{k}: {v}" for k, v in conditions(conformance).items())
    yield ""
    head = ("runtime", "causes: break programs", "ordinary", "rare", "scenarios", "points")
    rows = [
        (s.title, *(s.counts.get(harm, 0) for harm in POINTS), s.tally, s.points)
        for s in ranking(conformance)
    ]
    yield from _aligned([row if rows[1:] else row[:-1] for row in (head, *rows)])


def _differences(conformance: Blamed) -> Iterator[str]:
    if rows := [[row.cause.id, *row.cells] for row in cause_rows(conformance) if row.differs]:
        yield from _aligned([["where they differ", *labels(conformance.runtimes).values()], *rows])


def _causes(conformance: Blamed, in_full: bool) -> Iterator[str]:
    """Those that --known does not excuse. What all runtimes have is listed once."""
    names = labels(conformance.runtimes)
    new = {r: [c for c in conformance.causes[r] if conformance.is_new_cause(r, c)] for r in names}
    is_short = in_full or sum(map(len, new.values())) <= _CAUSES_IN_FULL
    if not is_short and len(names) > 1:
        shared = [row.cause for row in cause_rows(conformance) if not row.differs]
        for harm, causes in groupby(shared, lambda each: each.harm):
            yield from (
                f"All have these {HEADINGS[harm]}:",
                *_wrapped([each.id for each in causes]),
            )
    for runtime, label in names.items() if is_short or len(names) == 1 else ():
        for harm, group in groupby(new[runtime], lambda each: each.harm):
            yield f"{label}, {'new ' if conformance.rulings else ''}{HEADINGS[harm]}:"
            if is_short:
                yield from (
                    line for cause in group for line in _in_full(conformance, runtime, cause)
                )
            else:
                yield from _in_short(conformance, runtime, list(group))
    if not is_short:
        yield "-v gives each cause in full, and every callback and scenario."


def _in_full(conformance: Blamed, runtime: Runtime, cause: Cause) -> Iterator[str]:
    result, requirement = (
        conformance.result_with(cause.first),
        cause.first.symptom.first.requirement,
    )
    yield f"  {cause.id}: {cause.title}"
    yield f"    {'; '.join(facts(cause))}"
    yield f"    {result.scenario.name}: {problem(result.failure_of(cause.first))}"
    yield f"    {requirement.reference}: {requirement.says} ({requirement.id})"
    if others := [name for name in cause.scenarios if name != result.scenario.name]:
        yield f"    also in {some_of(others)}"
    if suspects := conformance.suspects(runtime, cause)[:3]:
        yield f"    look at {', '.join(str(each.spot) for each in suspects)}"


def _in_short(conformance: Blamed, runtime: Runtime, causes: Sequence[Cause]) -> Iterator[str]:
    """A line for each, but only the id of a known one that few programs meet."""
    by_id = [each for each in causes if each.deviation and each.harm >= Harm.RARE_CONSTRUCTS]
    rows = [
        (
            f"  {cause.id}",
            cause.owner,
            next((brief(each.spot) for each in conformance.suspects(runtime, cause)), ""),
            " ".join([cause.title, *(f"#{url.rpartition('/')[2]}" for url in reports(cause))]),
        )
        for cause in causes
        if cause not in by_id
    ]
    yield from (*_aligned(rows), *_wrapped([each.id for each in by_id]))


def _interface(conformance: Blamed) -> Iterator[str]:
    uses = interface(conformance)
    for column, label in enumerate(labels(conformance.runtimes).values()):
        yield f"{label}, callbacks and entry points:"
        yield from _aligned([(f"  {name}", cells[column]) for name, cells in uses.items()])


def _coverage(conformance: Blamed) -> Iterator[str]:
    if not (sources := conformance.sources):
        return
    for runtime, label in labels(conformance.runtimes).items():
        coverage = conformance.detectives[runtime].coverage
        counts = Counter(
            coverage[s] for s in coverage if not sources.changes or sources.is_changed(s)
        )
        which = "callback sites of the change" if sources.changes else "callback sites"
        tallies = ", ".join(f"{count} {reach}" for reach, count in counts.most_common())
        yield f"{label}, {which}: {tallies or 'none'}"
        if counts["unsure"]:
            yield "  For sure answers, build the runtime with -g and without optimization."
        for site in conformance.untested(runtime):
            yield f"  untested: {site.callback} in {sources.spot_of(site)}"


def _reasons(conformance: Blamed, in_full: bool) -> Iterator[str]:
    """Why scenarios were not judged. A crash's last words are with its cause's scenario."""
    scenarios: dict[str, dict[str, None]] = defaultdict(dict)
    is_short = in_full or len(matrix(conformance)) <= _SCENARIOS_IN_FULL
    for result in conformance.results:
        if result.reason not in ("", NO_TOOL) and (is_short or result.verdict != "fail"):
            scenarios[f"{result.verdict}: {result.reason}"][result.scenario.name] = None
    for heading, names in sorted(scenarios.items()):
        yield f"{heading} ({some_of(list(names), None if in_full else 2)})"


def _matrix(conformance: Blamed) -> Iterator[str]:
    rows = [
        [scenario.name, *(verdict_word(conformance, result) for result in results)]
        for scenario, results in matrix(conformance).items()
    ]
    yield from _aligned([["scenario", *labels(conformance.runtimes).values()], *rows])


def _news(conformance: Blamed, in_full: bool) -> Iterator[str]:
    names = labels(conformance.runtimes)
    # What has no cause is said nowhere else, so it comes first.
    results = sorted(
        conformance.results, key=lambda r: all(each.sighting for each in conformance.news(r))
    )
    scenarios: dict[tuple[str, str], list[str]] = defaultdict(list)
    for result in results:
        for line in news(conformance, result):
            scenarios[names[result.runtime], line].append(result.scenario.name)
    lines = [
        f"new or worse on {label}: {some_of(showing, 1)}: {line}"
        for (label, line), showing in scenarios.items()
    ]
    yield from lines if in_full else lines[:_NEWS_IN_FULL]
    if not in_full and lines[_NEWS_IN_FULL:]:
        yield f"and {len(lines) - _NEWS_IN_FULL} more, which -v shows"


def _end(conformance: Blamed) -> Iterator[str]:
    yield from remarks(conformance)
    for runtime in conformance.runtimes:
        known = sum(
            not conformance.is_new_cause(runtime, each) for each in conformance.causes[runtime]
        )
        accepted = f"; {counted(known, 'known cause')}" if known else ""
        pair = f"{runtime.name} with {conformance.compiler.name}"
        yield f"{pair}: {tally(conformance, runtime)}{accepted}"

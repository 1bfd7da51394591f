"""Runtimes beside one another: their causes, their scenarios, and a ranking."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.report.conform.reliability import interface
from ompt_lint.report.conform.tables import tally, titles
from ompt_lint.triage.causes import Cause, Harm

Presence = Literal["has it", "free", "not judged"]
POINTS = {Harm.BREAKS_PROGRAMS: 4, Harm.ORDINARY_PROGRAMS: 2, Harm.RARE_CONSTRUCTS: 1}
POINTS_OF_AN_ABSENCE = 2
# Another runtime would not mend these.
_OTHERS = ("offload", "installation")


@dataclass(frozen=True)
class CauseRow:
    """One cause, with a cell for each runtime. `own` has each affected runtime's evidence."""

    cause: Cause
    cells: Sequence[Presence]
    own: Mapping[Runtime, Cause]

    @property
    def differs(self) -> bool:
        return len(set(self.cells)) > 1


@dataclass(frozen=True)
class Standing:
    """`verdicts` counts those of the callbacks and entry points."""

    runtime: Runtime
    title: str
    counts: Mapping[Harm, int]
    unjudged: int
    absent: int
    points: int
    verdicts: Counter[str]
    tally: str


def cause_rows(conformance: Conformance) -> list[CauseRow]:
    """The worst comes first."""
    by_id: dict[str, dict[Runtime, Cause]] = {}
    for runtime, causes in conformance.causes.items():
        for cause in causes:
            by_id.setdefault(cause.id, {})[runtime] = cause
    # A run that died showed nothing else.
    judged = {
        (result.runtime, result.scenario.name)
        for result in conformance.results
        if result.observation.is_judged and not result.observation.is_cut_short
    }

    def presence(runtime: Runtime, own: Mapping[Runtime, Cause]) -> Presence:
        if runtime in own:
            return "has it"
        showing = {name for cause in own.values() for name in cause.scenarios}
        return "free" if any((runtime, name) in judged for name in showing) else "not judged"

    rows = [
        CauseRow(
            min(own.values(), key=lambda c: c.harm),
            [presence(r, own) for r in conformance.runtimes],
            own,
        )
        for own in by_id.values()
    ]
    return sorted(rows, key=lambda row: row.cause.harm)


def ranking(conformance: Conformance) -> list[Standing]:
    """Best first. A runtime gains nothing by lacking what it might get wrong: a cause that it could
    not be judged on counts against it, and so does a callback or entry point that only others have.
    """
    rows = [row for row in cause_rows(conformance) if row.cause.owner not in _OTHERS]
    uses, names = interface(conformance), titles(conformance)
    standings = []
    for column, runtime in enumerate(conformance.runtimes):
        counts = Counter(c.harm for c in conformance.causes[runtime] if c.owner not in _OTHERS)
        unjudged = [
            r.cause.harm for r in rows if r.cells[column] == "not judged" and r.cause.harm in POINTS
        ]
        absent = sum(
            cells[column].status == "absent" and any("reliable" in each.status for each in cells)
            for cells in uses.values()
        )
        points = sum(POINTS.get(harm, 0) for harm in (*counts.elements(), *unjudged))
        points += POINTS_OF_AN_ABSENCE * absent
        standings.append(
            Standing(
                runtime,
                names[runtime],
                counts,
                len(unjudged),
                absent,
                points,
                Counter(cells[column].verdict for cells in uses.values()),
                tally(conformance, runtime),
            )
        )
    silent = conformance.unjudged_runtimes()
    return sorted(standings, key=lambda each: (each.runtime in silent, each.points))

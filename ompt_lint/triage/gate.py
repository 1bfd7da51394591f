"""Holds a runtime's scenarios to the accepted causes and their lock. A right fix passes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ompt_lint.trace.events import ALWAYS, settable_callbacks
from ompt_lint.trace.requirements import requirements
from ompt_lint.triage.choices import ANY, Change, changes
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.deviations import deviations
from ompt_lint.triage.expectations import Entry, Expectations
from ompt_lint.triage.lock import Build, Observation, Record, Row, key_of_row
from ompt_lint.triage.patterns import is_like


@dataclass(frozen=True)
class News:
    """One thing that the gate does not let pass. Two are equal if they are the same thing.

    A `cause` is not accepted, and one that is `worse` shows in more ways or more often. A `choice`
    has changed, a scenario is now `unsupported`, or a callback gets another `answer`.
    """

    kind: Literal["cause", "worse", "choice", "unsupported", "answer"]
    key: object
    sighting: Sighting | None = field(default=None, compare=False)
    change: Change | None = field(default=None, compare=False)

    @property
    def topic(self) -> object:
        """What it has in common with the same news from other steps and scenarios."""
        return (self.change.question, self.change.now) if self.change else (self.kind, self.key)


class Gate:
    """For one build. `first_runs` has one run of each scenario, which tells what has been fixed.

    Without a `build`, only the causes are compared. `others` are the lock's other builds.
    """

    def __init__(
        self,
        expectations: Expectations,
        build: Build | None,
        first_runs: Iterable[Observation],
        others: Sequence[Build] = (),
    ) -> None:
        self._expectations, self.build = expectations, build or Build()
        self.has_lock, self._others = build is not None, others
        self._runs = {run.setting.scenario: run for run in first_runs}
        self._entries_in: dict[str, list[Entry]] = {}
        locked = ((entry, self.build.scenarios_with(entry)) for entry in expectations.entries)
        self._locked_in = {entry: names for entry, names in locked if names}
        # A fix is made to the runtime, so what it changes in one scenario it may change in all.
        self._mended_arguments = {
            row["argument"]
            for name, run in self._runs.items()
            if run.is_judged and not run.is_cut_short
            for row in self._record(name).findings
            if "argument" in row and _has_shrunk(row, run, self._record(name))
        }
        rows = (row for record in self.build.scenarios.values() for row in record.findings)
        wrong_values = [row for row in rows if row.keys() >= {"argument", "kind", "found"}]
        self._changed_by_fixes = {
            (change.question, change.now)
            for name, run in self._runs.items()
            if run.is_judged
            for change in self._changes(run, self._record(name))
            if self._has_lost_findings(run, self._record(name))
            or any(_leaves_wrong_value(change, row) for row in wrong_values)
        }

    def entry_for(self, sighting: Sighting) -> Entry | None:
        return next(
            (e for e in self._entries(sighting.setting.scenario) if e.accepts(sighting)), None
        )

    def gates(self, scenario: str) -> bool:
        """False for a scenario that the suite lacked when the lock was written."""
        return self.build.suite is None or is_like(scenario, self.build.suite)

    def is_too_new(self, sighting: Sighting) -> bool:
        """Whether the release that wrote the lock could not have seen it."""
        build, root = self.build, sighting.root.signature
        is_callback = root.event in settable_callbacks()
        return (
            not self.gates(sighting.setting.scenario)
            or (build.requirements is not None and root.requirement not in build.requirements)
            or (is_callback and build.callbacks is not None and root.event not in build.callbacks)
            or (not build.sees_notes and sighting.symptom.severity != "error")
        )

    def news(self, run: Observation) -> list[News]:
        name = run.setting.scenario
        if not self.gates(name):
            return []
        record = self.build.scenarios.get(name)
        if record and record.digest not in ("", run.digest):
            record = None
        found = [*self._losses(run, record), *self._causes(run, record)]
        # After a race, or a defect that is not gated, the rest of a run is no longer as it was.
        is_spoiled = run.has_race or any(
            self.is_too_new(each) and each.symptom.severity == "error" for each in run.sightings
        )
        if record and run.is_judged and not is_spoiled:
            found += *self._growth(run, record), *self._choices(run, record)
        return list(dict.fromkeys(found))

    def has_improved(self, run: Observation) -> bool:
        """Whether the lock is behind a fix in this scenario."""
        record = self._record(run.setting.scenario)
        return run.is_judged and (self._is_mended(run, record) or any(self._changes(run, record)))

    def stale(self, is_whole_suite: bool) -> list[Entry]:
        """The entries that these runs would have shown, and did not."""
        sightings = [each for run in self._runs.values() for each in run.sightings]
        named = [each for each in self._expectations.entries if each.deviation]
        # A signature that a known defect has too says nothing of an unnamed cause.
        unnamed = [s for s in sightings if not any(entry.accepts(s) for entry in named)]
        complete = {
            name for name, run in self._runs.items() if run.is_judged and not run.is_cut_short
        }
        return [
            entry
            for entry in self._expectations.entries
            if not entry.sometimes
            and self._would_show(entry, complete, is_whole_suite)
            and not any(map(entry.accepts, sightings if entry.deviation else unnamed))
        ]

    def _would_show(self, entry: Entry, complete: set[str], is_whole_suite: bool) -> bool:
        applying = [name for name, run in self._runs.items() if entry.applies_in(run.setting)]
        if locked := self._locked_in.get(entry):
            return locked <= self._runs.keys() and not locked.isdisjoint(complete)
        if any(build.scenarios_with(entry) for build in self._others):
            return False
        if "scenario" in entry.where:
            return bool(applying) and complete.issuperset(applying)
        if entry.deviation:
            # Under another name, if its folder was given as the suite.
            own = deviations()[entry.deviation].scenario
            return any(
                f"/{own}".endswith(f"/{name}") and self._runs[name].is_judged for name in applying
            )
        # Without a lock, it may be another command's entry, unless it has a requirement.
        return (
            is_whole_suite
            and not self.build.scenarios
            and entry.concerns(requirements())
            and bool(complete)
        )

    def _entries(self, scenario: str) -> list[Entry]:
        if scenario not in self._entries_in:
            entries = self._expectations.entries
            self._entries_in[scenario] = [
                each for each in entries if each.is_for_scenario(scenario)
            ]
        return self._entries_in[scenario]

    def _record(self, scenario: str) -> Record:
        return self.build.scenarios.get(scenario) or Record()

    def _losses(self, run: Observation, record: Record | None) -> Iterator[News]:
        if self.build.answers is None:
            return
        # A run that died may not have come as far as what it lacks.
        if run.verdict == "unsupported" and record and not (record.unsupported or record.cut_short):
            yield News("unsupported", run.reason)
        for name, answer in run.answers.items() if record and not record.unsupported else ():
            is_gated = self.build.callbacks is None or name in self.build.callbacks
            if is_gated and answer not in (ALWAYS, self.build.answers.get(name)):
                yield News("answer", (name, answer))

    def _causes(self, run: Observation, record: Record | None) -> Iterator[News]:
        for sighting in run.sightings:
            if self.entry_for(sighting) or self.is_too_new(sighting):
                continue
            if not (record and self.uncovers(sighting, run)):
                yield News("cause", sighting.root.signature, sighting)

    def uncovers(self, sighting: Sighting, run: Observation) -> bool:
        """Whether it is a known defect that a fix has brought to light."""
        record = self._record(run.setting.scenario)
        is_known = (
            sighting.deviation or self._expectations.index_of(sighting.root.signature) is not None
        )
        return bool(is_known) and self._is_mended(run, record, sighting)

    def was_an_error(self, entry: Entry) -> bool:
        """Whether the lock has it as one in every run of some scenario."""
        return any(
            not (row.get("note") or row.get("sometimes"))
            and entry.has(key_of_row(row)[0], row.get("deviation"))
            for name in self._locked_in.get(entry, ())
            for row in self._record(name).findings
        )

    def _growth(self, run: Observation, record: Record) -> Iterator[News]:
        sightings = {each.symptom.signature: each for each in run.counted}
        totals: dict[int, Counter[int]] = defaultdict(Counter)
        for key, counts in run.counts.items():
            row, sighting = record.row_for(key), sightings[key[0]]
            entry = self.entry_for(sighting)
            # An entry that someone added by hand has no counts to keep to.
            if entry not in self._locked_in or self.is_too_new(sighting):
                continue
            # A scenario that always died is no worse for dying of another signal.
            if record.cut_short and key[0].rule == "crash":
                continue
            if row:
                counts = totals[id(row)] = totals[id(row)] + counts
            if (not row or _exceeds(counts, row)) and not self.uncovers(sighting, run):
                yield News("worse", key, sighting)

    def _choices(self, run: Observation, record: Record) -> Iterator[News]:
        if self._is_mended(run, record):
            return
        for change in self._changes(run, record):
            if not (
                # A file in an earlier format has no digest, and stops what it always stopped.
                (change.is_welcome and record.digest)
                or any(map(change.concerns, self._mended_arguments))
                or (change.question, change.now) in self._changed_by_fixes
            ):
                yield News("choice", change, change=change)

    def _changes(self, run: Observation, record: Record) -> Iterator[Change]:
        if record.choices is not None and record.digest in ("", run.digest):
            yield from changes(run.choices, self.build.usual, record.choices)

    def _is_mended(self, run: Observation, record: Record, for_: Sighting | None = None) -> bool:
        """Whether a defect has gone, or an event has come. The fix may well change more there."""
        return (
            record.unsupported
            or (record.cut_short and not run.is_cut_short)
            or _has_added_events(run, record)
            or self._has_lost_findings(run, record, for_)
        )

    def _has_lost_findings(
        self, run: Observation, record: Record, for_: Sighting | None = None
    ) -> bool:
        rows = (row for row in record.findings if for_ is None or _may_have_hidden(row, for_))
        return not run.is_cut_short and any(_has_shrunk(row, run, record) for row in rows)


def _may_have_hidden(row: Row, sighting: Sighting) -> bool:
    """That a note has gone excuses no error, and one wrong value does not excuse another."""
    before, now = key_of_row(row)[0], sighting.symptom.signature
    is_other_value = before != now and before._replace(found=now.found) == now
    return not is_other_value and not (row.get("note") and sighting.symptom.severity == "error")


def _exceeds(counts: Counter[int], row: Row) -> bool:
    at = row["at"]
    return at != ANY and any(
        at.get(step, 0) != ANY and n > at.get(step, 0) for step, n in counts.items()
    )


def _has_shrunk(row: Row, run: Observation, record: Record) -> bool:
    if row.get("sometimes"):
        return False
    found = sum((n for key, n in run.counts.items() if record.row_for(key) is row), Counter[int]())
    return not found or any(most != ANY and found[step] < most for step, most in row["at"].items())


def _leaves_wrong_value(change: Change, row: Row) -> bool:
    """A value that is free in a callback may be demanded in a sample of the same construct."""
    return (
        change.before == row["found"]
        and change.concerns(row["argument"])
        and f"({row['kind']})" in change.question
    )


def _has_added_events(run: Observation, record: Record) -> bool:
    """Whether a callback is new at some step. One in another's place was not added."""
    before, now = (
        {(name, step) for name, steps in each.events.items() for step in steps}
        for each in (record, run)
    )
    added, lost = (
        {(name.split()[0], step) for name, step in each} for each in (now - before, before - now)
    )
    return bool(before and added - lost)

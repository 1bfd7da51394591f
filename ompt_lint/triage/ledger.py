"""A file of expectations with the lock beside it, and the two ways to bring them up to date."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ompt_lint.trace.events import settable_callbacks
from ompt_lint.trace.requirements import requirements
from ompt_lint.triage.causes import Cause, causes_of
from ompt_lint.triage.expectations import Entry, Expectations, read_expectations
from ompt_lint.triage.gate import Gate
from ompt_lint.triage.lock import Build, Observation, lock_beside, read_lock, write_lock

DEFAULT_BUILD = "default"
# By scenario. The first run of each is the one that is reported.
Runs = Mapping[str, Sequence[Observation]]


@dataclass(frozen=True)
class BuildName:
    """A runtime that is run alone and was given no name is the default one, since paths move."""

    runtime: str
    family: str
    is_default: bool = False

    def __str__(self) -> str:
        return f"{self.runtime} with {self.family}"

    @property
    def default(self) -> str:
        return f"{DEFAULT_BUILD} with {self.family}"


@dataclass
class Ledger:
    expectations: Expectations
    builds: dict[str, Build]

    def key_for(self, name: BuildName) -> str | None:
        """Its own build, or else the one that stands for any. Earlier formats name no compiler."""
        alike = [key for key in self.builds if key.endswith(f" with {name.family}")]
        candidates = [
            str(name),
            name.runtime,
            name.default,
            "*",
            *(alike if len(alike) == 1 else ()),
        ]
        return next((key for key in candidates if key in self.builds), None)

    def gate(self, name: BuildName, runs: Iterable[Observation]) -> Gate:
        own = self.builds.get(self.key_for(name) or "")
        return Gate(self.expectations, own, runs, [b for b in self.builds.values() if b is not own])

    def accept(self, name: BuildName, runs: Runs, suite: Sequence[str]) -> None:
        """Makes the gate pass these runs. `suite` also has the scenarios that were not run."""
        sightings = [each for repeats in runs.values() for run in repeats for each in run.sightings]
        gate = self.gate(name, (repeats[0] for repeats in runs.values()))
        unseen = [
            e for e in gate.stale(len(runs) == len(suite)) if not any(map(e.accepts, sightings))
        ]
        replaced = self._converted_for(runs)
        self.expectations.remove(replaced)
        for cause in causes_of(sightings):
            if not all(map(self.expectations.entry_for, cause.sightings)):
                entry = self.expectations.add(Entry.of(cause))
                entry.sometimes |= not _always_shows(cause, runs)
                entry.absorb([each for each in replaced if any(map(each.accepts, cause.sightings))])
        build = self._own_build(name)
        if build.scenarios.keys() <= runs.keys() or len(runs) == len(suite):
            build.requirements, build.callbacks = (
                sorted(requirements()),
                sorted(settable_callbacks()),
            )
            build.sees_notes = True
        build.suite = sorted({*(build.suite or suite), *runs})
        build.record(runs)
        self.remove_unlocked(unseen)

    def add(self, entries: Iterable[Entry]) -> None:
        """For the commands that keep no counts."""
        for entry in entries:
            if all(entry.stored() != each.stored() for each in self.expectations.entries):
                self.expectations.add(replace(entry, position=None))

    def prune(self, name: BuildName, mended: Runs, gone: Iterable[Entry]) -> None:
        """Takes away what has been fixed. `mended` are the scenarios that now show less."""
        if key := self.key_for(name):
            self.builds[key].record(mended)
        self.remove_unlocked(gone, key)

    def remove_unlocked(self, entries: Iterable[Entry], ignoring: str | None = None) -> None:
        self.expectations.remove(each for each in entries if not self.is_locked(each, ignoring))

    def is_locked(self, entry: Entry, ignoring: str | None = None) -> bool:
        """Whether some build still needs it."""
        builds = (build for key, build in self.builds.items() if key != ignoring)
        return any(build.scenarios_with(entry) for build in builds)

    def write(self, inputs: Sequence[Path] = ()) -> None:
        """The lock goes first, since a converted file is the only other copy of its counts."""
        assert self.expectations.path
        if self.builds:
            write_lock(lock_beside(self.expectations.path), self.builds, inputs)
        self.expectations.write(inputs)

    def _own_build(self, name: BuildName) -> Build:
        is_default = name.is_default and self.builds.keys().isdisjoint([str(name), name.runtime])
        key = name.default if is_default else str(name)
        if (converted := self.key_for(name)) in (name.runtime, "*"):
            self.builds[key] = self.builds.pop(converted)
        return self.builds.setdefault(key, Build())

    def _converted_for(self, runs: Runs) -> list[Entry]:
        """An earlier format has entries for each scenario. Causes take their place."""
        return [
            entry
            for entry in self.expectations.entries
            if self.expectations.is_converted
            and (repeats := runs.get(entry.where.get("scenario", "")))
            and repeats[0].is_judged
            and entry.applies_in(repeats[0].setting)
        ]


def read_ledger(path: Path, may_be_new: bool = False) -> Ledger:
    expectations = read_expectations(path, may_be_new)
    if expectations.is_converted:
        from ompt_lint.triage.converter import converted_lock

        return Ledger(expectations, converted_lock(expectations.document))
    # A lock whose expectations were deleted goes with them.
    return Ledger(expectations, read_lock(lock_beside(path)) if expectations.document else {})


def _always_shows(cause: Cause, runs: Runs) -> bool:
    own = set(cause.sightings)
    return any(
        all(own.intersection(run.sightings) for run in runs[name]) for name in cause.scenarios
    )

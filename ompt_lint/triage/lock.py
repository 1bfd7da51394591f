"""The counts and choices that stand beside a file of expectations. Only `conform` writes them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from ompt_lint.output.files import write_file
from ompt_lint.output.kinds import GENERATED, Kind
from ompt_lint.spec.data import read_validated
from ompt_lint.trace.events import ALWAYS, Event, settable_callbacks
from ompt_lint.triage.choices import ANY, Choices, stored_choices
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.patterns import fits_fields
from ompt_lint.triage.signature import Signature
from ompt_lint.triage.symptoms import Setting

FORMAT_VERSION = 1
MAX_BYTES = 64 << 20
# A signature's fields with `value` and `deviation`, and under `at` its count at each step.
Row = dict[str, Any]
RowKey = tuple[Signature, str]


@dataclass(frozen=True)
class Observation:
    """One run of a scenario, as a gate sees it. `digest` changes with the scenario's steps.

    `events` has the steps at which each kind of callback came.
    """

    setting: Setting
    digest: str
    verdict: str
    sightings: Sequence[Sighting] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    choices: Choices = field(default_factory=dict)
    reason: str = ""
    events: Mapping[str, Collection[int]] = field(default_factory=dict)

    @property
    def is_judged(self) -> bool:
        return self.verdict in ("pass", "fail")

    @property
    def is_cut_short(self) -> bool:
        return any(each.symptom.signature.rule in ("crash", "hang") for each in self.sightings)

    @property
    def has_race(self) -> bool:
        return any(each.deviation and each.deviation.race for each in self.sightings)

    @property
    def counted(self) -> list[Sighting]:
        """Those whose number a runtime repeats."""
        return [each for each in self.sightings if not each.deviation or each.deviation.is_steady]

    @cached_property
    def counts(self) -> dict[RowKey, Counter[int]]:
        counts: dict[RowKey, Counter[int]] = defaultdict(Counter)
        for symptom in (each.symptom for each in self.counted):
            for value, count in symptom.values.items():
                counts[symptom.signature, value][symptom.step] += count
        return dict(counts)


@dataclass
class Record:
    """What one build did in one scenario. `choices` has those that are not its usual ones.

    `uncounted` are the deviations that showed, but whose number is a matter of chance. It is
    `cut_short` if every run crashed or hung.
    """

    digest: str = ""
    unsupported: bool = False
    cut_short: bool = False
    events: dict[str, list[int]] = field(default_factory=dict)
    findings: list[Row] = field(default_factory=list)
    uncounted: list[str] = field(default_factory=list)
    choices: dict[str, dict[int, Any]] | None = None

    def row_for(self, key: RowKey) -> Row | None:
        """A `partial` row, from an earlier format, stands for every signature that it fits."""
        exact = (row for row in self.findings if key_of_row(row) == key)
        partial = (row for row in self.findings if row.get("partial") and fits_fields(row, key[0]))
        return next(exact, None) or next(partial, None)


@dataclass
class Build:
    """`suite`, `requirements` and `callbacks` are those that the writing release had.

    `answers` has the callbacks that the runtime did not promise. What is None was not recorded.
    """

    suite: list[str] | None = None
    requirements: list[str] | None = None
    callbacks: list[str] | None = None
    answers: dict[str, str] | None = None
    usual: dict[str, Any] = field(default_factory=dict)
    scenarios: dict[str, Record] = field(default_factory=dict)
    sees_notes: bool = True

    def scenarios_with(self, entry: Entry) -> set[str]:
        return {
            name
            for name, record in self.scenarios.items()
            if entry.is_for_scenario(name)
            and (
                entry.deviation in record.uncounted
                or any(
                    entry.has(key_of_row(row)[0], row.get("deviation")) for row in record.findings
                )
            )
        }

    def record(self, runs: Mapping[str, Sequence[Observation]]) -> None:
        """Takes in the runs of some scenarios, and leaves the other scenarios as they were."""
        judged = {name: _typical(each) for name, each in runs.items()}
        if self.scenarios.keys() <= runs.keys():
            self.usual = {}
        exceptions = stored_choices(
            {n: [r.choices for r in e] for n, e in judged.items()}, self.usual
        )
        for name, observations in judged.items():
            earlier, first = self.scenarios.get(name), runs[name][0]
            record = Record(first.digest, not observations, choices=exceptions.get(name))
            record.cut_short = bool(observations) and all(e.is_cut_short for e in observations)
            record.events = {
                event: sorted({step for e in observations for step in e.events.get(event, ())})
                for event in sorted({event for each in observations for event in each.events})
            }
            record.findings = _rows(observations)
            seen = (s.deviation for run in runs[name] for s in run.sightings if s.deviation)
            record.uncounted = sorted({each.id for each in seen if not each.is_steady})
            # What a run that died could not show has not gone.
            if (
                earlier
                and earlier.digest in ("", first.digest)
                and all(e.is_cut_short for e in observations)
            ):
                record.findings += (
                    row for row in earlier.findings if not record.row_for(key_of_row(row))
                )
            self.scenarios[name] = record
        answers = {k: v for each in runs.values() for run in each for k, v in run.answers.items()}
        self.answers = {
            k: v for k, v in sorted({**(self.answers or {}), **answers}.items()) if v != ALWAYS
        }


def steps_by_callback(events: Iterable[Event]) -> dict[str, set[int]]:
    steps = defaultdict(set)
    for each in (each for each in events if each["event"] in settable_callbacks()):
        name = f"{each['event']} {each.get('kind') or each.get('work_type') or ''}".strip()
        steps[name].add(each.get("step", 0))
    return dict(steps)


def key_of_row(row: Row) -> RowKey:
    return Signature(**{name: row[name] for name in Signature._fields if name in row}), row.get(
        "value", ""
    )


def _typical(runs: Sequence[Observation]) -> list[Observation]:
    """A race changes the rest of its run."""
    judged = [each for each in runs if each.is_judged]
    return [each for each in judged if not each.has_race] or judged


def _rows(runs: Sequence[Observation]) -> list[Row]:
    counts = [each.counts for each in runs]
    sightings = {each.symptom.signature: each for run in runs for each in run.counted}
    rows = []
    for key in sorted({key for each in counts for key in each}):
        seen, sighting = [each[key] for each in counts if key in each], sightings[key[0]]
        # Timing can move a finding between steps, so a count that held at one of them was luck.
        is_steady = len(seen) == len(runs) and all(each == seen[0] for each in seen)
        at: Any = {step: seen[0][step] if is_steady else ANY for step in sorted(set().union(*seen))}
        marks = {
            "value": key[1],
            "deviation": sighting.deviation_id,
            "note": sighting.symptom.severity != "error",
            "sometimes": len(seen) < len(runs) or _depends_on_placement(sighting),
        }
        at = ANY if _depends_on_placement(sighting) else at
        rows.append({**key[0].fields(), **{k: v for k, v in marks.items() if v}, "at": at})
    return rows


def _depends_on_placement(sighting: Sighting) -> bool:
    """An ancestor's frames show only on its own thread, and the runtime picks who runs what."""
    return sighting.symptom.signature.level == "ancestor" and any(
        step["kind"] in ("task", "taskloop", "single", "sections")
        or step.get("schedule") not in (None, "static")
        for step, *_ in sighting.setting.steps.values()
    )


def lock_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.lock")


def read_lock(path: Path) -> dict[str, Build]:
    """By the name of each build."""
    if not path.is_file() or not path.stat().st_size:
        return {}
    return {
        name: Build(
            **build | {"scenarios": {n: Record(**r) for n, r in build.get("scenarios", {}).items()}}
        )
        for name, build in read_validated(path, "lock", MAX_BYTES)["locked"].items()
    }


def write_lock(path: Path, builds: Mapping[str, Build], inputs: Iterable[Path]) -> None:
    locked = {
        name: _stated(build)
        | {"scenarios": {n: _stated(r) for n, r in sorted(build.scenarios.items())}}
        for name, build in sorted(builds.items())
    }
    text = yaml.dump(
        {"version": FORMAT_VERSION, "locked": locked},
        Dumper=_Dumper,
        sort_keys=False,
        default_flow_style=None,
        width=400,
    )
    write_file(
        path,
        f"# {GENERATED}: counts and choices. Commit it, and do not edit it.\n{text}",
        Kind.LOCK,
        inputs,
    )


def _stated(item: Build | Record) -> dict[str, Any]:
    blank = type(item)()
    return {
        f.name: getattr(item, f.name)
        for f in fields(item)
        if getattr(item, f.name) != getattr(blank, f.name)
    }


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

"""What a campaign has found so far, as it stands in its folder."""

import json
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from itertools import chain, count
from pathlib import Path

from ompt_lint.execute.results import VERDICTS
from ompt_lint.fuzz.defect import Defect
from ompt_lint.output.files import write_into
from ompt_lint.triage.expectations import Entry
from ompt_lint.triage.search import Tally

FORMAT_VERSION = 1
SUMMARY_FILE = "summary.json"


@dataclass
class Campaign:
    seed: int
    folder: Path
    runtimes: Sequence[str]
    compilers: Sequence[str]
    known: Sequence[Entry] = ()
    tally: Tally[Defect] = field(default_factory=Tally)
    elapsed: float = 0
    _written: dict[str, object] = field(default_factory=dict)

    @property
    def scenarios(self) -> int:
        return self.tally.counts["scenarios"]

    @property
    def verdicts(self) -> dict[str, int]:
        return {name: runs for name, runs in self.tally.counts.items() if name in VERDICTS}

    @property
    def seconds(self) -> dict[str, float]:
        return {name: each for name, each in self.tally.seconds.items() if name != "explore"}

    @property
    def interrupted(self) -> bool:
        return self.tally.was_interrupted

    @property
    def errors(self) -> dict[str, str | None]:
        """For each cause that kept a scenario from a verdict, the file that has the scenario."""
        return {
            cause: f"not-judged-{blake2b(cause.encode(), digest_size=3).hexdigest()}.yml.txt"
            if scenario
            else None
            for cause, scenario in self.tally.faults.items()
        }

    @property
    def defects(self) -> list[Defect]:
        """The worst kind first, and what no deviation explains before the rest."""
        firsts = (alike[0] for alike in self._alike().values())
        return sorted(
            firsts, key=lambda d: (bool(d.entry.deviation), d.group.kind == "wrong event", d.name)
        )

    def also(self, defect: Defect) -> list[Defect]:
        """The others whose smallest scenario is the same one."""
        return next(alike[1:] for alike in self._alike().values() if alike[0] is defect)

    def _alike(self) -> dict[object, list[Defect]]:
        alike = defaultdict(list)
        for defect in self.tally.cases.values():
            alike[defect.shrunk_form if defect.runs else defect.key].append(defect)
        return alike

    def exit_status(self) -> int:
        judged = self.tally.counts["pass"] + self.tally.counts["fail"]
        return 1 if self.defects else 2 if self.errors or not judged else 0

    def folders(self) -> dict[str, Defect]:
        folders: dict[str, Defect] = {}
        for defect in self.defects:
            names = chain([defect.name], (f"{defect.name}-{number}" for number in count(2)))
            folders[next(name for name in names if name not in folders)] = defect
        return folders

    def write(self) -> None:
        """Brings the folder up to date."""
        defects = self.folders()
        for name in self._written.keys() - defects.keys():
            shutil.rmtree(self.folder / name)
        for name, defect in defects.items():
            if self._written.get(name) is not defect:
                write_into(self.folder / name, defect.files)
        self._written = dict(defects)
        texts = {name: self.tally.faults[cause] for cause, name in self.errors.items() if name}
        write_into(self.folder, {**texts, SUMMARY_FILE: self.to_json()})

    def to_json(self) -> str:
        defects = [
            {
                **_described(defect),
                "folder": folder,
                "message": defect.message,
                "reference": defect.reference,
                "sightings": self.tally.sightings[defect.key],
                "shrunk": bool(defect.runs),
                "breaks": defect.breaks,
                "holds": defect.holds,
                "runs": {name: {"failed": f, "judged": n} for name, (f, n) in defect.runs.items()},
                "also": list(map(_described, self.also(defect))),
            }
            for folder, defect in self.folders().items()
        ]
        names = ("seed", "runtimes", "compilers", "scenarios", "verdicts", "elapsed", "seconds")
        document = {"version": FORMAT_VERSION, **{name: getattr(self, name) for name in names}}
        document |= {"interrupted": self.interrupted, "defects": defects, "not_judged": self.errors}
        document["known"] = [
            {
                "requirement": entry.requirement,
                **entry.stored(),
                "sightings": self.tally.known[index],
            }
            for index, entry in enumerate(self.known)
        ]
        return json.dumps(document, indent=2) + "\n"


def _described(defect: Defect) -> dict[str, object]:
    entry = defect.entry
    return {
        "id": defect.id,
        "deviation": entry.deviation,
        **asdict(defect.group),
        "signatures": entry.signatures,
    }

"""What a campaign has found so far, as it stands in its folder."""

import json
import shutil
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from ompt_lint.fuzz.defect import Defect
from ompt_lint.fuzz.groups import Group
from ompt_lint.fuzz.jobs import Yield
from ompt_lint.spec.data import read_validated

FORMAT_VERSION = 1
SUMMARY_FILE = "summary.json"


@dataclass
class Campaign:
    """`aliases` maps a group to another whose smallest scenario is the same one."""

    seed: int
    folder: Path
    runtimes: Sequence[str]
    compilers: Sequence[str]
    defects: dict[Group, Defect] = field(default_factory=dict)
    aliases: dict[Group, Group] = field(default_factory=dict)
    known: set[Group] = field(default_factory=set)
    sightings: Counter[Group] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    errors: dict[str, str] = field(default_factory=dict)
    scenarios: int = 0
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    elapsed: float = 0
    interrupted: bool = False

    def exit_status(self) -> int:
        judged = self.verdicts["pass"] + self.verdicts["fail"]
        return 1 if self.defects else 2 if self.errors or not judged else 0

    def also(self, group: Group) -> list[Group]:
        return sorted(alias for alias, main in self.aliases.items() if main == group)

    def add(self, found: Yield) -> list[Defect]:
        """Takes in a job's yield, writes it down, and returns the defects that need shrinking."""
        self.verdicts += found.verdicts
        self.sightings += found.sightings
        self.scenarios += found.scenarios
        for activity, seconds in found.seconds.items():
            self.seconds[activity] += seconds
        for cause, scenario in found.errors.items():
            if cause not in self.errors:
                self.errors[cause] = f"not-judged-{len(self.errors) + 1}.yml.txt"
                (self.folder / self.errors[cause]).write_text(scenario, encoding="utf-8")
        new = [
            d for d in found.defects if d.group not in self.defects and d.group not in self.aliases
        ]
        for group in found.dismissed:
            self._remove(group)
        for defect in found.defects:
            if defect.runs or defect in new:
                self._keep(defect)
        return new

    def _keep(self, defect: Defect) -> None:
        self.defects[defect.group] = defect
        defect.write(self.folder)
        twin = next((other for other in self.defects.values() if _is_twin(defect, other)), None)
        if twin:
            self.aliases[defect.group] = twin.group
            self._remove(defect.group)

    def _remove(self, group: Group) -> None:
        del self.defects[group]
        shutil.rmtree(self.folder / group.slug)

    def to_json(self) -> str:
        defects = [
            {
                **asdict(group),
                "folder": group.slug,
                "message": defect.message,
                "reference": defect.reference,
                "sightings": self.sightings[group],
                "shrunk": bool(defect.runs),
                "breaks": defect.breaks,
                "holds": defect.holds,
                "runs": {name: {"failed": f, "judged": n} for name, (f, n) in defect.runs.items()},
                "also": [asdict(alias) for alias in self.also(group)],
            }
            for group, defect in sorted(self.defects.items())
        ]
        names = ("seed", "runtimes", "compilers", "scenarios", "verdicts", "elapsed", "seconds")
        document = {"version": FORMAT_VERSION, **{name: getattr(self, name) for name in names}}
        document |= {"interrupted": self.interrupted, "defects": defects, "not_judged": self.errors}
        document["known"] = [
            {**asdict(group), "sightings": self.sightings[group]} for group in sorted(self.known)
        ]
        return json.dumps(document, indent=2) + "\n"


def _is_twin(defect: Defect, other: Defect) -> bool:
    return (
        other is not defect
        and bool(defect.runs and other.runs)
        and (defect.document, defect.compiler, defect.breaks)
        == (other.document, other.compiler, other.breaks)
    )


def read_groups(path: Path) -> set[Group]:
    """Every group of an earlier campaign, given its summary or its folder."""
    summary = read_validated(path / SUMMARY_FILE if path.is_dir() else path, "fuzz-summary")
    entries = [*summary["defects"], *summary.get("known", ())]
    entries += (alias for defect in summary["defects"] for alias in defect.get("also", ()))
    return {Group(*(entry[each.name] for each in fields(Group))) for entry in entries}

"""What released runtimes are known to do to a tool: spec/deviations.yaml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from itertools import groupby

from ompt_lint.spec.data import builtin
from ompt_lint.triage.patterns import Pattern, fits, is_like
from ompt_lint.triage.symptoms import Setting, Symptom

# gfortran makes gcc's calls.
_SAME_CODE = {"gfortran": "gcc"}


@dataclass(frozen=True)
class Deviation:
    """spec/schema/deviations.yaml describes the fields."""

    id: str
    title: str
    owner: str
    requirement: str
    constructs: Sequence[str]
    callbacks: Sequence[str]
    signatures: Sequence[Pattern]
    seen: Sequence[int | str] = ()
    compilers: Sequence[str] = ()
    aftermath: Sequence[str] = ()
    reports: Sequence[str] = ()
    without_tool: bool = False
    ordinary: bool = False
    race: bool = False
    erratic: bool = False
    legal: bool = False

    @property
    def scenario(self) -> str:
        """Its own, in the built-in suite."""
        return f"known/{self.id}"

    @property
    def is_steady(self) -> bool:
        """Whether it shows equally often in each run of a scenario."""
        return not (self.race or self.erratic)

    @property
    def versions(self) -> str:
        """Such as `LLVM 15 to 23, Intel`. A range passes over releases that were not measured."""
        releases = builtin("deviations.yaml")["releases"]
        groups = groupby(releases, lambda each: (each in self.seen, isinstance(each, int)))
        runs = [list(run) for (seen, _), run in groups if seen]
        text = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
        return f"LLVM {text}" if text[:1].isdigit() else text or "no release as such"

    def shows_as(self, symptom: Symptom, setting: Setting) -> bool:
        families = {_SAME_CODE.get(family, family) for family in setting.families}
        if families and self.compilers and families.isdisjoint(self.compilers):
            return False
        return any(fits(pattern, symptom, setting) for pattern in self.signatures)


@cache
def deviations() -> Mapping[str, Deviation]:
    used = {field.name for field in fields(Deviation)}
    return {
        entry["id"]: Deviation(**{key: value for key, value in entry.items() if key in used})
        for entry in builtin("deviations.yaml")["deviations"]
    }


def foreign_scenarios(family: str) -> set[str]:
    """Those that show a deviation of another compiler's code. clang's are tried with any."""
    own = ("clang", _SAME_CODE.get(family, family))
    return {each.scenario for each in deviations().values() if each.id.partition("/")[0] not in own}


def deviation_behind(symptom: Symptom, setting: Setting) -> Deviation | None:
    """The first of the list that fits."""
    candidates = _breaking(symptom.signature.requirement)
    return next((each for each in candidates if each.shows_as(symptom, setting)), None)


@cache
def _breaking(requirement: str) -> list[Deviation]:
    return [
        each
        for each in deviations().values()
        if any(is_like(requirement, pattern["requirement"]) for pattern in each.signatures)
    ]

"""What released runtimes are known to do against the specification: spec/deviations.yaml."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from fnmatch import fnmatchcase
from functools import cache
from itertools import groupby
from typing import Any

from ompt_lint.spec.data import builtin
from ompt_lint.trace.causes import Symptom
from ompt_lint.trace.requirements import selects


@dataclass(frozen=True)
class Deviation:
    id: str
    title: str
    requirement: str
    callbacks: Sequence[str]
    seen: Sequence[int | str]
    signatures: Sequence[Mapping[str, Any]] = ()
    aftermath: Sequence[str] = ()
    owner: str = "runtime"
    reports: Sequence[str] = ()

    @property
    def compiler(self) -> str:
        return self.id.partition("/")[0]

    @property
    def versions(self) -> str:
        """Such as `LLVM 15 to 23, Intel`. A range passes over releases that were not measured."""
        releases = builtin("deviations.yaml")["releases"]
        groups = groupby(releases, lambda each: (each in self.seen, isinstance(each, int)))
        runs = [list(run) for (seen, _), run in groups if seen]
        text = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
        return f"LLVM {text}" if text[:1].isdigit() else text

    def shows_as(self, symptom: Symptom, shapes: Sequence[Mapping[str, Any]]) -> bool:
        def has(selector: Mapping[str, Any]) -> bool:
            return any(selects(selector, shape) for shape in shapes)

        return any(
            all(
                fnmatchcase(text, signature.get(key, "*"))
                for key, text in symptom._asdict().items()
            )
            and has(signature.get("with", {}))
            and not ("without" in signature and has(signature["without"]))
            for signature in self.signatures
        )


@cache
def deviations() -> Mapping[str, Deviation]:
    used = {field.name for field in fields(Deviation)}
    return {
        entry["id"]: Deviation(**{key: value for key, value in entry.items() if key in used})
        for entry in builtin("deviations.yaml")["deviations"]
    }


def deviations_behind(
    symptoms: Iterable[Symptom], shapes: Sequence[Mapping[str, Any]]
) -> dict[Symptom, Deviation | None]:
    """`shapes` are the kinds of event that the trace has."""
    direct = {
        symptom: next((d for d in deviations().values() if d.shows_as(symptom, shapes)), None)
        for symptom in symptoms
    }
    spoiled = {name: found for found in direct.values() if found for name in found.aftermath}
    return {symptom: found or spoiled.get(symptom.requirement) for symptom, found in direct.items()}

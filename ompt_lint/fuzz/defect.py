"""A defect that a campaign found, and the folder that describes it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from ompt_lint.execute.reproducer.folder import (
    folder_files,
    reproducers_for,
    slug,
    tried_reproducer,
)
from ompt_lint.execute.results import Result
from ompt_lint.fuzz.groups import Group, group_of
from ompt_lint.model.scenario import Document
from ompt_lint.triage.causes import Cause
from ompt_lint.triage.expectations import Entry


@dataclass(frozen=True)
class Defect:
    """`entry` would accept it, and `name` is its folder's.

    `runs` has, for each runtime, how many runs of the scenario failed, of how many judged. It is
    empty until the scenario has been shrunk and run again.
    """

    key: Hashable
    id: str
    name: str
    group: Group
    entry: Entry
    document: Document
    step: int
    compiler: str
    runtime: str
    message: str
    reference: str
    files: Mapping[str, str] = field(repr=False)
    runs: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def is_doubtful(self) -> bool:
        return self.group.kind == "hang"

    @property
    def turn(self) -> tuple[int, ...]:
        return bool(self.entry.deviation), len(str(self.document))

    def as_text(self) -> str:
        return self.files["scenario.yaml"]

    @property
    def breaks(self) -> list[str]:
        return [name for name, (failed, _) in self.runs.items() if failed] or [self.runtime]

    @property
    def holds(self) -> list[str]:
        judged = (name for name, (_, total) in self.runs.items() if total)
        return [name for name in judged if name not in self.breaks]

    @property
    def shrunk_form(self) -> object:
        """Two unnamed defects with one smallest scenario are taken for one."""
        return repr(self.document), self.compiler, tuple(self.breaks), self.entry.deviation


def describe_defect(
    key: Hashable, result: Result, cause: Cause, runs: Mapping[str, tuple[int, int]]
) -> Defect:
    failure, group = result.failure_of(cause.first), group_of(result, cause.first)
    finding = failure.finding(result.scenario.name)
    outcomes = [
        f"{name}: " + (f"fails in {failed} of {total} runs" if total else "cannot run it")
        for name, (failed, total) in runs.items()
    ] or [f"{result.runtime.name}: failed once; the scenario has not been shrunk"]
    if cause.deviation:
        name, title = slug(cause.id), cause.title
    else:
        name = slug(cause.id, group.construct, group.compiler)
        title = f"{group.kind.capitalize()} in {group.construct}: {failure.requirement}"
    reproducer = tried_reproducer(result, cause) if runs else reproducers_for(result, cause)[0]
    return Defect(
        key,
        cause.id,
        name,
        group,
        Entry.of(cause),
        result.scenario.document,
        failure.step.number,
        result.compiler.command,
        result.runtime.name,
        finding.message,
        str(finding.reference),
        folder_files(reproducer, name, title, outcomes),
        runs,
    )

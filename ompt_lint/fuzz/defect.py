"""A defect that a campaign found, and the folder that describes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ompt_lint.execute.bench import Result
from ompt_lint.execute.reproducer.folder import folder_files, write_folder
from ompt_lint.fuzz.groups import Group
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import Document

# What the folder of a C scenario holds.
FILES = ("scenario.yaml", "reproducer.c", "run.sh", "lit-test.c", "report.md")


@dataclass(frozen=True)
class Defect:
    """`runs` has, for each runtime, how many runs of the scenario failed, of how many judged.

    It is empty until the scenario has been shrunk and run again.
    """

    group: Group
    document: Document
    step: int
    compiler: str
    runtime: str
    message: str
    reference: str
    files: Mapping[str, str] = field(repr=False)
    runs: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def breaks(self) -> list[str]:
        return [name for name, (failed, _) in self.runs.items() if failed] or [self.runtime]

    @property
    def holds(self) -> list[str]:
        judged = (name for name, (_, total) in self.runs.items() if total)
        return [name for name in judged if name not in self.breaks]

    def write(self, folder: Path) -> None:
        write_folder(folder / self.group.slug, self.files)


def describe_defect(
    group: Group, result: Result, failure: Failure, runs: Mapping[str, tuple[int, int]]
) -> Defect:
    finding = failure.finding(result.scenario.name)
    outcomes = [
        f"{name}: " + (f"fails in {failed} of {total} runs" if total else "cannot run it")
        for name, (failed, total) in runs.items()
    ] or [f"{result.runtime.name}: failed once; the scenario has not been shrunk"]
    title = f"{group.kind.capitalize()} in {group.construct}: {failure.requirement}"
    return Defect(
        group,
        result.scenario.document,
        failure.step.number,
        result.compiler.command,
        result.runtime.name,
        finding.message,
        str(finding.reference),
        folder_files(result, failure, group.slug, title, outcomes),
        runs,
    )

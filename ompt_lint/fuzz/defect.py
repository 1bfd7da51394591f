"""A defect that a campaign found, and the folder that describes it."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ompt_lint.execute.bench import Result
from ompt_lint.execute.reproducer import build_command, reproducer_source, shown_callbacks
from ompt_lint.fuzz.groups import Group
from ompt_lint.fuzz.lit import lit_test
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import Document, build_scenario
from ompt_lint.trace.events import spell_out

FILES = ("scenario.yaml", "reproducer.c", "lit-test.c", "report.md")
_EVENTS_SHOWN = 30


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
        (folder / self.group.slug).mkdir(exist_ok=True)
        for name, text in self.files.items():
            (folder / self.group.slug / name).write_text(text, encoding="utf-8")


def describe_defect(
    group: Group, result: Result, failure: Failure, runs: Mapping[str, tuple[int, int]]
) -> Defect:
    finding = failure.finding(result.scenario.name)
    document = {**result.scenario.document, "summary": finding.message[:400]}
    # The kept scenario must pass once this one defect is fixed.
    if others := {each.requirement for each in result.failures} - {failure.requirement}:
        document["ignore"] = sorted(others)
    kept = build_scenario(document, group.slug[:120])
    source = reproducer_source(result, failure)
    texts = (
        kept.to_yaml(),
        source,
        lit_test(result, failure, kept),
        _report(group, result, failure, runs, source),
    )
    return Defect(
        group,
        result.scenario.document,
        failure.step.number,
        result.compiler.command,
        result.runtime.name,
        finding.message,
        str(finding.reference),
        dict(zip(FILES, texts, strict=True)),
        runs,
    )


def _report(
    group: Group, result: Result, failure: Failure, runs: Mapping[str, tuple[int, int]], source: str
) -> str:
    """Whatever comes from a user or a runtime stands in an indented block, where it stays text."""
    requirement, finding = failure.first.requirement, failure.first.finding("")
    outcomes = [
        f"{name}: " + (f"fails in {failed} of {total} runs" if total else "cannot run it")
        for name, (failed, total) in runs.items()
    ] or [f"{result.runtime.name}: failed once; the scenario has not been shrunk"]
    names = shown_callbacks(result, failure)
    events = [f"thread {e['thread']}: {spell_out(e)}" for e in result.events if e["event"] in names]
    sections = {
        "What happens": _block(finding.message, result.reason),
        "What is required": f"{requirement.reference}: {requirement.says} (`{requirement.id}`).",
        "Where": f"Compiled with {result.compiler.name}.\n\n{_block(*outcomes)}",
        "To reproduce": f"{_block(build_command(result, 'reproducer.c'))}\n\n{_block(source)}",
        "Events observed": _block(*events[:_EVENTS_SHOWN], "…" * (len(events) > _EVENTS_SHOWN)),
    }
    parts = (f"## {title}\n\n{text}\n" for title, text in sections.items() if text)
    title = f"# [OMPT] {group.kind.capitalize()} in {group.construct}: {requirement.id}\n"
    return "\n".join([title, *parts])


def _block(*lines: str) -> str:
    return textwrap.indent("\n".join(filter(None, lines)).rstrip(), "    ")

"""Everything that a maintainer needs for one failure, as the files of a folder."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path

from ompt_lint.execute.bench import Result
from ompt_lint.execute.reproducer.files import program_name, reproducer_files, shown_callbacks
from ompt_lint.execute.reproducer.lit import lit_test
from ompt_lint.model.judge import Failure
from ompt_lint.model.scenario import build_scenario
from ompt_lint.trace.events import spell_out

_EVENTS_SHOWN = 30


def slug(*words: str) -> str:
    return re.sub(r"[^\w.]+", "-", " ".join(words)).strip("-.")


def folder_files(
    result: Result, failure: Failure, name: str, title: str, outcomes: Iterable[str]
) -> dict[str, str]:
    """`outcomes` says, a line for each runtime, how often the scenario failed there."""
    finding = failure.finding(result.scenario.name)
    document = {**result.scenario.document, "summary": finding.message[:400]}
    document.pop("name", None)
    # The kept scenario must pass once this one defect is fixed.
    if others := {each.requirement for each in result.failures} - {failure.requirement}:
        document["ignore"] = sorted({*others, *document.get("ignore", ())})
    kept = build_scenario(document, name[:120])
    texts = {"scenario.yaml": kept.to_yaml(), **reproducer_files(result, failure)}
    if result.compiler.language == "c":
        texts["lit-test.c"] = lit_test(result, failure, kept)
    return texts | {"report.md": _report(result, failure, title, outcomes)}


def write_folder(folder: Path, texts: Mapping[str, str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
        if name.endswith(".sh"):
            (folder / name).chmod(0o755)


def _report(result: Result, failure: Failure, title: str, outcomes: Iterable[str]) -> str:
    """Whatever comes from a user or a runtime stands in an indented block, where it stays text."""
    requirement, finding = failure.first.requirement, failure.first.finding("")
    names = shown_callbacks(result, failure)
    events = [f"thread {e['thread']}: {spell_out(e)}" for e in result.events if e["event"] in names]
    sections = {
        "What happens": _block(finding.message, result.reason),
        "What is required": f"{requirement.reference}: {requirement.says} (`{requirement.id}`).",
        "Where": f"Compiled with {result.compiler.name}.\n\n{_block(*outcomes)}",
        "To reproduce": (
            f"`run.sh` builds `{program_name(result)}` and runs it. It prints what it expected and "
            "what it found, and exits with 1 if the defect shows.\n\n"
            + _block("./run.sh", "RUNTIME=path/to/libomp.so ./run.sh")
        ),
        "Events observed": _block(*events[:_EVENTS_SHOWN], "…" * (len(events) > _EVENTS_SHOWN)),
    }
    parts = (f"## {heading}\n\n{text}\n" for heading, text in sections.items() if text)
    return "\n".join([f"# [OMPT] {title}\n", *parts])


def _block(*lines: str) -> str:
    return textwrap.indent("\n".join(filter(None, lines)).rstrip(), "    ")

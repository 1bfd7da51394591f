"""Everything that a maintainer needs for one cause, as the files of a folder."""

import re
import subprocess
import textwrap
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ompt_lint.execute.process import launched
from ompt_lint.execute.reproducer.checks import checks_for
from ompt_lint.execute.reproducer.sources import Reproducer
from ompt_lint.execute.results import Result
from ompt_lint.model.scenario import build_scenario
from ompt_lint.trace.wording import finding_of
from ompt_lint.triage.causes import Cause

_ENOUGH = 6


def slug(*words: str) -> str:
    return re.sub(r"[^\w.]+", "-", " ".join(words)).strip("-.")


def reproducers_for(result: Result, cause: Cause) -> list[Reproducer]:
    """The likeliest to show it comes first. The last leaves the judging to ompt-lint."""
    own = [each for each in result.sightings if each in cause.sightings]
    own.sort(key=lambda each: (each.symptom.severity != "error", each is not cause.first))
    errors = [each for each in own if each.symptom.severity == "error"]
    checked = [
        Reproducer(result, each.symptom.first, check) for each, check in checks_for(result, errors)
    ]
    return [*checked, Reproducer(result, own[0].symptom.first, None)]


def tried_reproducer(result: Result, cause: Cause) -> Reproducer:
    """The first that shows the defect when it is run."""
    *checked, last = reproducers_for(result, cause)
    tried = (replace(each, share=_share_of_runs(each)) for each in checked)
    return next((each for each in tried if each.share), last)


def _share_of_runs(reproducer: Reproducer) -> float:
    """In how many of its runs the defect shows."""
    with TemporaryDirectory(prefix="ompt-lint-") as folder:
        for name, text in reproducer.files.items():
            Path(folder, name).write_text(text, encoding="utf-8", errors="surrogateescape")
        cleared = ["env", "-u", "RUNTIME", "-u", "COMPILER", "-u", "RUNS", f"ENOUGH={_ENOUGH}"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with launched([*cleared, "sh", f"{folder}/run.sh"], **pipes) as script:
            counts = re.search(
                rb"(?m)^the defect showed in (\d+) of (\d+)", script.communicate()[0]
            )
    return int(counts[1]) / int(counts[2]) if counts else 0


def folder_files(
    reproducer: Reproducer, name: str, title: str, outcomes: Iterable[str]
) -> dict[str, str]:
    """`outcomes` says, a line for each runtime, how often the scenario failed there."""
    result, lit_test = reproducer.result, reproducer.lit_test
    return {
        "scenario.yaml": kept_scenario(reproducer, name),
        **reproducer.files,
        **({"lit-test.c": lit_test} if lit_test else {}),
        "report.md": _report(
            reproducer, title, [f"Compiled with {result.compiler.name}.", *outcomes]
        ),
    }


def kept_scenario(reproducer: Reproducer, name: str) -> str:
    """It passes once this one defect is fixed."""
    result, violation = reproducer.result, reproducer.violation
    document = {**result.scenario.document, "summary": finding_of(violation, "").message[:400]}
    document.pop("name", None)
    if others := {each.requirement for each in result.failures} - {violation.requirement.id}:
        document["ignore"] = sorted({*others, *document.get("ignore", ())})
    return build_scenario(document, name[:120]).to_yaml()


def _report(reproducer: Reproducer, title: str, outcomes: Iterable[str]) -> str:
    """Whatever comes from a user or a runtime stands in an indented block, where it stays text."""
    requirement, check = reproducer.violation.requirement, reproducer.check
    how = "No short program can tell this defect. `run.sh` has ompt-lint judge `scenario.yaml`."
    if check:
        how = f"`run.sh` builds and runs `{reproducer.program_name}`, which checks itself."
    sections = {
        "What happens": _block(
            finding_of(reproducer.violation, "").message, reproducer.result.reason
        ),
        "What is required": f"{requirement.reference}: {requirement.says} (`{requirement.id}`).",
        "Where": _block(*outcomes),
        "To reproduce": f"{how} It exits with 1 if the defect shows.\n\n"
        + _block("./run.sh", "RUNTIME=path/to/libomp.so ./run.sh"),
    }
    parts = (f"## {heading}\n\n{text}\n" for heading, text in sections.items())
    return "\n".join([f"# [OMPT] {title}\n", *parts])


def _block(*lines: str) -> str:
    return textwrap.indent("\n".join(filter(None, lines)).rstrip(), "    ")

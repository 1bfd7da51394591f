"""`ompt-lint conform`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ompt_lint.cli.options import OutputOption, SpecOption, write_output
from ompt_lint.cli.record import CompilerOption
from ompt_lint.cli.trace import PedanticOption
from ompt_lint.errors import InputError


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    JUNIT = "junit"
    MARKDOWN = "markdown"
    HTML = "html"


_BY_SUFFIX = {".json": "json", ".xml": "junit", ".md": "markdown", ".html": "html"}

RuntimesOption = Annotated[
    list[str] | None,
    typer.Option(metavar="LIB", help="A runtime's library or folder; the system's if not given."),
]


def conform(
    scenarios: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[SCENARIO]...", help="Files or folders; the built-in suite if none."
        ),
    ] = None,
    runtime: RuntimesOption = None,
    compiler: CompilerOption = None,
    select: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Run only this scenario, area or pattern."),
    ] = None,
    spec: SpecOption = None,
    pedantic: PedanticOption = False,
    known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Do not fail on the failures it lists.")
    ] = None,
    write_known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="List this run's failures as known.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.001, help="The time limit for one scenario.")
    ] = 20,
    output_format: Annotated[
        ReportFormat | None, typer.Option("--format", help="By -o's suffix, or text, if not given.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Run the conformance suite on real OpenMP runtimes."""
    from rich.console import Console
    from rich.progress import Progress

    from ompt_lint.execute.conform import run_suite
    from ompt_lint.execute.known import known_failures_text
    from ompt_lint.report.conform import render

    for path in filter(None, (output, write_known)):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError("cannot write a file here", path)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Running scenarios", total=None)
        conformance = run_suite(
            runtime or (),
            scenarios=scenarios or (),
            select=select or (),
            compiler=compiler,
            version=spec and spec.value,
            pedantic=pedantic,
            known=known,
            timeout=timeout,
            on_result=lambda done, total: progress.update(bar, completed=done, total=total),
        )
    format_name = output_format or _BY_SUFFIX.get(output.suffix if output else "", "text")
    write_output(render(conformance, format_name), output)
    status = conformance.exit_status()
    if write_known:
        write_output(known_failures_text(conformance.results), write_known)
    raise typer.Exit(0 if write_known and status == 1 else status)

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
    CMAKE = "cmake"
    C_HEADER = "c-header"


class Language(StrEnum):
    C = "c"
    CXX = "c++"
    FORTRAN = "fortran"


_BY_SUFFIX = {
    ".json": "json",
    ".xml": "junit",
    ".md": "markdown",
    ".html": "html",
    ".cmake": "cmake",
    ".h": "c-header",
}

LanguageOption = Annotated[Language, typer.Option(help="The language of the generated programs.")]
OffloadOption = Annotated[
    Path | None,
    typer.Option(metavar="LIB", help="A libomptarget or its folder; the compiler's if not given."),
]

RuntimesOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LIB", help="A runtime's library or folder, or NAME=LIB; the system's if not given."
    ),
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
    language: LanguageOption = Language.C,
    offload: OffloadOption = None,
    reproducers: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a folder here for each failure.")
    ] = None,
) -> None:
    """Run the conformance suite on real OpenMP runtimes."""
    from rich.console import Console
    from rich.progress import Progress

    from ompt_lint.execute.conform import run_suite
    from ompt_lint.execute.known import known_failures_text
    from ompt_lint.execute.pace import PACES
    from ompt_lint.output import check_destination
    from ompt_lint.report.conform import render
    from ompt_lint.report.conform.reproducers import check_reproducer_folder, write_reproducers

    inputs = [*(scenarios or ()), *map(Path, runtime or ()), *filter(None, [offload])]
    if output:
        check_destination(output, [*inputs, *filter(None, [known])])
    if write_known:
        check_destination(write_known, inputs)
    if output and write_known and output.resolve() == write_known.resolve():
        raise InputError("cannot hold both the report and the known failures", output)
    if reproducers:
        check_reproducer_folder(reproducers)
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
            language=language.value,
            offload=offload,
            repeats=len(PACES) if write_known else 0,
        )
    format_name = output_format or _BY_SUFFIX.get(output.suffix if output else "", "text")
    read = [*inputs, *{r.scenario.origin for r in conformance.results if r.scenario.origin}]
    write_output(render(conformance, format_name), output, read)
    if reproducers:
        count = write_reproducers(conformance, reproducers)
        typer.echo(f"{count} reproducers in {reproducers}; each has a run.sh", err=True)
    status = conformance.exit_status()
    if write_known:
        runs = [*conformance.results, *conformance.repeats]
        write_output(known_failures_text(runs), write_known, read)
    raise typer.Exit(0 if write_known and status == 1 else status)

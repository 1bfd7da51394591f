"""`ompt-lint conform`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ompt_lint.cli.known import (
    FailOnStaleOption,
    KnownFiles,
    KnownOption,
    PruneKnownOption,
    WriteKnownOption,
    save,
)
from ompt_lint.cli.options import OutputOption, SpecOption, write_output
from ompt_lint.cli.record import CompilerOption
from ompt_lint.cli.trace import PedanticOption


class ReportFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    JUNIT = "junit"
    MARKDOWN = "markdown"
    HTML = "html"
    SARIF = "sarif"
    GITHUB = "github"
    CMAKE = "cmake"
    C_HEADER = "c-header"


class Language(StrEnum):
    C = "c"
    CXX = "c++"
    FORTRAN = "fortran"


_BY_SUFFIX = {
    ".json": "json",
    ".sarif": "sarif",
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
    known: KnownOption = None,
    write_known: WriteKnownOption = None,
    prune_known: PruneKnownOption = None,
    fail_on_stale: FailOnStaleOption = False,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.001, help="The time limit for one scenario.")
    ] = 20,
    output_format: Annotated[
        ReportFormat | None, typer.Option("--format", help="By -o's suffix, or text, if not given.")
    ] = None,
    output: OutputOption = None,
    language: LanguageOption = Language.C,
    offload: OffloadOption = None,
    offload_target: Annotated[
        str, typer.Option(metavar="DEVICE", help="Build the device scenarios for this GPU.")
    ] = "",
    cflags: Annotated[str, typer.Option(metavar="FLAGS", help="More flags for the compiler.")] = "",
    compiler_profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What your compiler needs, as YAML.")
    ] = None,
    launcher: Annotated[
        str | None, typer.Option(metavar="COMMAND", help="Start each program through this.")
    ] = None,
    reproducers: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a folder here for each cause.")
    ] = None,
    uses: Annotated[
        list[str] | None,
        typer.Option(
            "--uses",
            "--callbacks",
            metavar="NAME,…",
            help="Report only on these callbacks and entry points.",
        ),
    ] = None,
    tool: Annotated[
        Path | None,
        typer.Option(metavar="TOOL.so", help="Report only on what this built tool uses."),
    ] = None,
    verbose: Annotated[
        bool,
        typer.Option("-v", "--verbose", help="Give every cause, callback and scenario in full."),
    ] = False,
    source: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The runtime's sources, to point into them.")
    ] = None,
    diff: Annotated[
        str | None,
        typer.Option(
            metavar="REV", help="Name the untested sites that changed since this revision."
        ),
    ] = None,
) -> None:
    """Run the conformance suite on real OpenMP runtimes."""
    from rich.console import Console
    from rich.progress import Progress

    from ompt_lint.blame.blamed import blamed
    from ompt_lint.blame.sources import read_sources
    from ompt_lint.errors import InputError
    from ompt_lint.execute.conform import run_suite
    from ompt_lint.output.files import check_destination, check_empty_folder
    from ompt_lint.output.kinds import Kind
    from ompt_lint.report.conform import render
    from ompt_lint.report.conform.reproducers import write_reproducers

    inputs = [
        *(scenarios or ()),
        *map(Path, runtime or ()),
        *filter(None, [offload, tool, compiler_profile]),
    ]
    others = {"the report": output, "the reproducers": reproducers}
    choice = KnownFiles.checked(known, write_known, prune_known, fail_on_stale, inputs, others)
    if output:
        check_destination(output, Kind.CONFORMANCE, [*inputs, *choice.paths])
    if reproducers:
        check_empty_folder(reproducers)
    if diff and not source:
        raise InputError("--diff needs --source")
    sources = read_sources(source, diff) if source else None
    names = [*(uses or ()), *(_used_by(tool) if tool else ())]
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
            known=choice.known,
            update=write_known,
            prune=bool(prune_known),
            timeout=timeout,
            on_result=lambda done, total: progress.update(bar, completed=done, total=total),
            language=language.value,
            offload=offload,
            uses=names,
            cflags=cflags,
            compiler_profile=compiler_profile,
            launcher=launcher,
            offload_target=offload_target,
        )
    conformance = blamed(conformance, sources)
    format_name = output_format or _BY_SUFFIX.get(output.suffix if output else "", "text")
    format_name = "text_in_full" if verbose and format_name == "text" else format_name
    read = [*inputs, *{r.scenario.origin for r in conformance.results if r.scenario.origin}]
    write_output(render(conformance, format_name), output, Kind.CONFORMANCE, read)
    if reproducers:
        count = write_reproducers(conformance, reproducers)
        typer.echo(f"{count} reproducers in {reproducers}; each has a run.sh", err=True)
    status = conformance.exit_status(fail_on_stale)
    if conformance.updated and status == 2:
        typer.echo(f"{write_known or prune_known}: not changed, since not all was judged", err=True)
    elif conformance.updated:
        save(conformance.updated, read)
    raise typer.Exit(0 if write_known and status == 1 else status)


def _used_by(tool: Path) -> list[str]:
    """The callbacks that it registers with the stand-in, and the entry points that it names."""
    from ompt_lint.exercise.campaign import exercise_tool
    from ompt_lint.spec.interface import load_interface

    registered = exercise_tool(tool, scenarios=1, seed=0, jobs=1).registered
    content = tool.read_bytes()
    return [
        *registered,
        *(name for name in load_interface(None).entry_points if f"{name}\0".encode() in content),
    ]

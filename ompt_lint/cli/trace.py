"""`ompt-lint trace`."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from ompt_lint.cli.options import (
    Format,
    FormatOption,
    IgnoreOption,
    OutputOption,
    SelectOption,
    SpecOption,
    write_output,
)

PedanticOption = Annotated[
    bool,
    typer.Option("--pedantic", help="Also apply requirements that tools do not depend on."),
]


def trace(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Traces; - is stdin.")],
    spec: SpecOption = None,
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    pedantic: PedanticOption = False,
    output_format: FormatOption = Format.TEXT,
    output: OutputOption = None,
    verbose: Annotated[
        bool, typer.Option("-v", "--verbose", help="Name the requirements a trace cannot show.")
    ] = False,
    known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Accept the causes that this file lists.")
    ] = None,
    write_known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="List every cause in this file, and pass.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Traces to judge at once; all cores if not given.")
    ] = None,
) -> None:
    """Check traces from `record`, LLVM's callback.h or ompt-printf."""
    from ompt_lint.output import check_destination, write_file
    from ompt_lint.report.formats import render
    from ompt_lint.trace.check import check_traces
    from ompt_lint.trace.known import Cause, known_causes_text, read_known_causes

    inputs = [*files, *filter(None, [known])]
    if output:
        check_destination(output, inputs)
    if write_known:
        check_destination(write_known, files)
    accepted = read_known_causes(known) if known else set()
    causes: set[Cause] = set()
    unjudged: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    outcome = check_traces(
        files,
        spec and spec.value,
        pedantic=pedantic,
        select=select or (),
        ignore=ignore or (),
        on_unjudged=lambda path, missed: unjudged[tuple(r.id for r in missed)].append(path),
        known=accepted,
        on_cause=causes.add,
        fold_files=output_format is Format.TEXT,
        jobs=jobs,
    )
    if verbose or output_format is Format.TEXT:
        _say_what_is_unjudged(unjudged, verbose)
    if known:
        shown, gone = len(accepted & causes), len(accepted - causes)
        typer.echo(f"{known}: {shown} known causes showed, and {gone} did not", err=True)
    write_output(render(outcome, output_format), output, inputs)
    if write_known and not outcome.unchecked:
        write_file(write_known, known_causes_text(causes), files)
        typer.echo(f"{write_known}: {len(causes)} causes are now known", err=True)
        raise typer.Exit(0)
    raise typer.Exit(outcome.exit_status())


def _say_what_is_unjudged(unjudged: Mapping[tuple[str, ...], list[Path]], verbose: bool) -> None:
    from ompt_lint.trace.requirements import requirements

    for missed, (first, *others) in unjudged.items():
        if missed:
            traces = f"{first} and {len(others)} more" if others else first
            names = ", ".join(missed) if verbose else "-v names them"
            text = f"its format or callbacks cannot show {len(missed)} requirements ({names})"
            if asked := sum(requirements()[name].monitor == "inquiry" for name in missed):
                text += f"; {asked} of them need 'record --inquire'"
            typer.echo(f"{traces}: {text}", err=True)

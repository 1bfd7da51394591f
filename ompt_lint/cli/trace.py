"""`ompt-lint trace`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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

if TYPE_CHECKING:
    from ompt_lint.trace.requirements import Requirement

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
) -> None:
    """Check traces from `record`, LLVM's callback.h or ompt-printf."""
    from ompt_lint.report.formats import render
    from ompt_lint.trace.check import check_traces

    def note(path: Path, unjudged: Sequence["Requirement"]) -> None:
        if unjudged and (verbose or output_format is Format.TEXT):
            names = ", ".join(r.id for r in unjudged) if verbose else "-v names them"
            text = f"its format or callbacks cannot show {len(unjudged)} requirements ({names})"
            typer.echo(f"{path}: {text}", err=True)

    outcome = check_traces(
        files,
        spec and spec.value,
        pedantic=pedantic,
        select=select or (),
        ignore=ignore or (),
        on_unjudged=note,
    )
    write_output(render(outcome, output_format), output)
    raise typer.Exit(outcome.exit_status())

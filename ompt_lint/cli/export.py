"""`ompt-lint export`."""

from pathlib import Path
from typing import Annotated

import typer

from ompt_lint.cli.options import SpecOption


def export(
    files: Annotated[list[Path], typer.Argument(metavar="TRACE...", help="Traces; - is stdin.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", help="The timeline; JSON Lines if named *.jsonl.")
    ],
    spec: SpecOption = None,
) -> None:
    """Write traces as a timeline that Perfetto opens, or one trace as JSON Lines.

    Exit status: 0 if every trace was exported whole, 2 if not.
    """
    from ompt_lint.cli.progress import megabytes_bar
    from ompt_lint.report.text import printable
    from ompt_lint.trace.export import export_traces

    with megabytes_bar("Exporting") as show:
        unread = export_traces(files, output, spec and spec.value, show)
    for entry in unread:
        place = ":".join(str(part) for part in (entry.path, entry.line) if part)
        typer.echo(printable(f"{place}: not exported whole: {entry.cause}"), err=True)
    raise typer.Exit(2 if unread else 0)

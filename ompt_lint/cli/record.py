"""`ompt-lint record`."""

from pathlib import Path
from typing import Annotated

import typer

CompilerOption = Annotated[
    str | None,
    typer.Option(metavar="CC", help="The C compiler; clang, clang-NN or gcc if not given."),
]


def record(
    command: Annotated[list[str], typer.Argument(metavar="-- PROGRAM [ARG]...")],
    output: Annotated[Path, typer.Option("-o", "--output", help="Write the trace to this file.")],
    runtime: Annotated[
        str | None, typer.Option(metavar="LIB", help="Run on this OpenMP runtime.")
    ] = None,
    callback: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Register only this callback.")
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", min=0.001, help="Kill the program after this."),
    ] = None,
    compiler: CompilerOption = None,
) -> None:
    """Record the OMPT events of an unmodified program.

    Exit status: 0 if the program succeeded, 1 if not, 2 if nothing was recorded.
    """
    from ompt_lint.execute.record import record_program

    recording = record_program(
        command,
        output,
        runtime=runtime,
        compiler=compiler,
        callbacks=callback or (),
        timeout=timeout,
    )
    ending = recording.ending
    if ending.status:
        how = (
            "its time limit" if ending.timeout else ending.signal_name or f"status {ending.status}"
        )
        typer.echo(f"ompt-lint: the program ended with {how}; its events are in {output}", err=True)
    for other in recording.traces[1:]:
        typer.echo(f"ompt-lint: another process's events are in {other}", err=True)
    raise typer.Exit(int(ending.status != 0))

"""`ompt-lint record`."""

import re
from pathlib import Path
from typing import Annotated

import typer

_TRACES_NAMED = 8

CompilerOption = Annotated[
    str | None,
    typer.Option(metavar="CC", help="The compiler's command; clang, clang-NN or gcc if none."),
]


def _bytes_of(size: str) -> int:
    parts = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])(i?))?b?", size.strip().lower())
    if not parts:
        raise typer.BadParameter(f"'{size}' is no size such as 500k, 100M or 2GiB")
    power = "kmgt".index(parts[2]) + 1 if parts[2] else 0
    return min(int(float(parts[1]) * (1024 if parts[3] else 1000) ** power), 1 << 62)


def record(
    command: Annotated[list[str], typer.Argument(metavar="-- PROGRAM [ARG]...")],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", help="The trace: compact if named *.ompt, else JSON Lines."),
    ],
    runtime: Annotated[
        str | None, typer.Option(metavar="LIB", help="Run on this OpenMP runtime.")
    ] = None,
    callback: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Register only this callback.")
    ] = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", min=0.001, help="Kill the program and its children after this."
        ),
    ] = None,
    compiler: CompilerOption = None,
    inquire: Annotated[
        bool, typer.Option("--inquire", help="Also record what the runtime's entry points answer.")
    ] = False,
    inquire_always: Annotated[
        bool, typer.Option("--inquire-always", help="Ask them at every repeat of a construct too.")
    ] = False,
    limit: Annotated[
        int | None,
        typer.Option(
            metavar="SIZE", parser=_bytes_of, help="Leave out repeats to stay within, say, 100M."
        ),
    ] = None,
) -> None:
    """Record the OMPT events of an unmodified program.

    Exit status: 0 if the program succeeded, 1 if not, 2 if nothing or not all was recorded.
    """
    from ompt_lint.execute.record import record_program

    recording = record_program(
        command,
        output,
        runtime=runtime,
        compiler=compiler,
        callbacks=callback or (),
        timeout=timeout,
        inquire=inquire,
        inquire_always=inquire_always,
        limit=limit,
        adopt_orphans=True,
        on_notice=_say,
    )
    first, *others = recording.traces
    if recording.ending.status:
        _say(f"the program ended with {recording.ending}; its events are in {first}")
    for other in others[:_TRACES_NAMED]:
        _say(f"another process's events are in {other}")
    if others[_TRACES_NAMED:]:
        _say(f"{len(others[_TRACES_NAMED:])} more traces are in {output}.*")
    raise typer.Exit(int(recording.ending.status != 0))


def _say(text: str) -> None:
    typer.echo(f"ompt-lint: {text}", err=True)

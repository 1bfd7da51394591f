"""`ompt-lint trace`."""

from collections import defaultdict
from collections.abc import Mapping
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
from ompt_lint.cli.options import (
    FailOn,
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
    known: KnownOption = None,
    write_known: WriteKnownOption = None,
    prune_known: PruneKnownOption = None,
    fail_on_stale: FailOnStaleOption = False,
    fail_on: Annotated[
        FailOn, typer.Option(help="The mildest severity that makes the exit status 1.")
    ] = FailOn.WARNING,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Traces to judge at once; all cores if not given.")
    ] = None,
) -> None:
    """Check traces from `record`, LLVM's callback.h or ompt-printf."""
    from ompt_lint.cli.progress import megabytes_bar
    from ompt_lint.output.files import check_destination
    from ompt_lint.output.kinds import Kind
    from ompt_lint.report.formats import render
    from ompt_lint.report.text import extent_of
    from ompt_lint.trace.check import check_traces
    from ompt_lint.triage.ledger import read_ledger

    choice = KnownFiles.checked(
        known, write_known, prune_known, fail_on_stale, files, {"the report": output}
    )
    inputs = [*files, *choice.paths]
    if output:
        check_destination(output, Kind.REPORT, inputs)
    ledger = read_ledger(choice.known) if choice.known else None
    updated = read_ledger(write_known, may_be_new=True) if write_known else None
    unjudged: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    with megabytes_bar("Judging") as show:
        outcome = check_traces(
            files,
            spec and spec.value,
            pedantic=pedantic,
            select=select or (),
            ignore=ignore or (),
            on_unjudged=lambda path, missed: unjudged[tuple(r.id for r in missed)].append(path),
            known=ledger.expectations if ledger else None,
            fold_files=output_format is Format.TEXT,
            jobs=jobs,
            on_progress=show,
        )
    if outcome.extents and (output or output_format not in (Format.TEXT, Format.JSON)):
        typer.echo(extent_of(outcome), err=True)
    if verbose or output_format is Format.TEXT:
        _say_what_is_unjudged(unjudged, verbose)
    stale = [e for e in outcome.absent if ledger and not e.sometimes and not ledger.is_locked(e)]
    if choice.known:
        counts = f"{len(outcome.shown)} known causes showed, and {len(outcome.absent)} did not"
        typer.echo(f"{choice.known}: {counts}", err=True)
        for entry in stale:
            typer.echo(f"{choice.known}: no longer shows: {entry.name}", err=True)
    write_output(render(outcome, output_format), output, Kind.REPORT, inputs)
    if outcome.unchecked:
        raise typer.Exit(2)
    if updated:
        updated.add([*outcome.shown, *outcome.new])
        save(updated, files)
        raise typer.Exit(0)
    if ledger and prune_known:
        ledger.expectations.remove(stale)
        save(ledger, files)
    raise typer.Exit(outcome.exit_status(fail_on.value) or int(fail_on_stale and bool(stale)))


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

"""`ompt-lint exercise`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ompt_lint.cli.known import KnownFiles, KnownOption, WriteKnownOption, save
from ompt_lint.cli.options import Format, FormatOption, SpecOption
from ompt_lint.cli.record import CompilerOption

if TYPE_CHECKING:
    from ompt_lint.exercise.failing_play import FailingPlay
    from ompt_lint.triage.search import Tally


class Sanitizer(StrEnum):
    ADDRESS = "address"
    THREAD = "thread"
    UNDEFINED = "undefined"


def exercise(
    tool: Annotated[Path, typer.Argument(metavar="TOOL.so", help="The tool's shared library.")],
    runtime: Annotated[
        list[str] | None,
        typer.Option(metavar="LIB", help="Also run the suite on this real runtime."),
    ] = None,
    verify: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="After a play, this judges the tool's result."),
    ] = None,
    preload: Annotated[
        bool, typer.Option("--preload", help="Load the tool as LD_PRELOAD does.")
    ] = False,
    setup: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="C or a library with setup() and teardown()."),
    ] = None,
    spec: SpecOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Random if not given.")] = None,
    seconds: Annotated[
        float, typer.Option("--time", metavar="SECONDS", min=0.001, help="How long to search.")
    ] = 60,
    scenarios: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after this many scenarios.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option("-j", "--jobs", min=1, max=256, help="Processes; one per core.")
    ] = None,
    output_format: FormatOption = Format.TEXT,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output", metavar="DIR", help="A new or empty folder for the replays."
        ),
    ] = None,
    known: KnownOption = None,
    write_known: WriteKnownOption = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave out this liberty or deviation.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.1, max=3600, help="A longer callback hangs.")
    ] = 2,
    sanitize: Annotated[
        list[Sanitizer] | None,
        typer.Option(
            help="Give the program this sanitizer, beside any that the tool was built with."
        ),
    ] = None,
    compiler: CompilerOption = None,
) -> None:
    """Test a built OMPT tool against everything that a runtime may do."""
    from ompt_lint.cli.progress import status_line
    from ompt_lint.exercise.campaign import exercise_tool
    from ompt_lint.output.files import unused_name
    from ompt_lint.report.exercise import progress, render
    from ompt_lint.triage.expectations import Expectations, read_expectations
    from ompt_lint.triage.ledger import read_ledger

    inputs = [tool, setup] if setup else [tool]
    KnownFiles.checked(known, write_known, None, False, inputs, {"the replays": output})
    accepted = read_expectations(known) if known else Expectations()
    updated = read_ledger(write_known, may_be_new=True) if write_known else None
    with status_line() as show:

        def on_progress(tally: "Tally[FailingPlay]") -> None:
            show(f"{progress(tally)}; findings so far: {len(tally.cases)}")

        result = exercise_tool(
            tool,
            seconds=seconds,
            scenarios=scenarios,
            seed=seed,
            version=spec and spec.value,
            without=without or (),
            verify=verify,
            preload=preload,
            setup=setup,
            runtimes=runtime or (),
            known=accepted,
            folder=output or unused_name("ompt-exercise"),
            jobs=jobs,
            timeout=timeout,
            compiler=compiler,
            sanitizers=[each.value for each in sanitize or ()],
            on_progress=on_progress,
        )
    typer.echo(render(result, output_format.value), nl=False)
    outcome = result.outcome()
    if updated and not outcome.unchecked:
        updated.add([*(accepted.entries[index] for index in result.tally.known), *result.entries])
        save(updated, inputs)
        raise typer.Exit(0)
    raise typer.Exit(outcome.exit_status())

"""`ompt-lint exercise`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ompt_lint.cli.options import Format, FormatOption, SpecOption
from ompt_lint.cli.record import CompilerOption

if TYPE_CHECKING:
    from ompt_lint.exercise.search import Tally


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
    known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Accept the findings that this file lists.")
    ] = None,
    write_known: Annotated[
        Path | None, typer.Option(metavar="FILE", help="List every finding in this file, and pass.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="LIBERTY", help="Do not take this liberty.")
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
    import signal
    from itertools import count

    from ompt_lint.cli.progress import status_line
    from ompt_lint.exercise.campaign import exercise_tool
    from ompt_lint.exercise.known import known_findings_text, read_known_findings
    from ompt_lint.output import check_destination, write_file
    from ompt_lint.report.exercise import progress, render

    if write_known:
        check_destination(write_known, [tool])
    names = (Path("ompt-exercise" + (f"-{n}" if n > 1 else "")) for n in count(1))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with status_line() as show:

        def on_progress(tally: "Tally") -> None:
            show(f"{progress(tally)}; findings so far: {len(tally.defects)}")

        campaign = exercise_tool(
            tool,
            seconds=seconds,
            scenarios=scenarios,
            seed=seed,
            version=spec and spec.value,
            without=without or (),
            runtimes=runtime or (),
            known=read_known_findings(known) if known else (),
            folder=output or next(name for name in names if not name.exists()),
            jobs=jobs,
            timeout=timeout,
            compiler=compiler,
            sanitizers=[each.value for each in sanitize or ()],
            on_progress=on_progress,
        )
    typer.echo(render(campaign, output_format.value), nl=False)
    outcome = campaign.outcome()
    if write_known and not outcome.unchecked:
        write_file(write_known, known_findings_text(campaign.all_known), [tool])
        raise typer.Exit(0)
    raise typer.Exit(outcome.exit_status())

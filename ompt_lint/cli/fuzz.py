"""`ompt-lint fuzz`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ompt_lint.cli.conform import Language, LanguageOption, OffloadOption, RuntimesOption
from ompt_lint.cli.known import KnownFiles, WriteKnownOption, save
from ompt_lint.cli.options import SpecOption
from ompt_lint.cli.trace import PedanticOption

if TYPE_CHECKING:
    from ompt_lint.fuzz.summary import Campaign

_LOG_SECONDS = 30


class SummaryFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def fuzz(
    runtime: RuntimesOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Random if not given.")] = None,
    seconds: Annotated[
        float,
        typer.Option("--time", metavar="SECONDS", min=0.001, help="How long to search and shrink."),
    ] = 60,
    jobs: Annotated[
        int | None, typer.Option("-j", "--jobs", min=1, max=256, help="Processes; one per core.")
    ] = None,
    batches: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after this many batches.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="DIR", help="A new or empty folder.")
    ] = None,
    compiler: Annotated[
        list[str] | None,
        typer.Option(metavar="CC", help="Compilers to alternate; clang and gcc if not given."),
    ] = None,
    spec: SpecOption = None,
    pedantic: PedanticOption = False,
    known: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A file of known causes, or an earlier campaign."),
    ] = None,
    write_known: WriteKnownOption = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0.001, help="A longer run is a hang.")
    ] = 3,
    output_format: Annotated[
        SummaryFormat, typer.Option("--format", help="How to print the summary.")
    ] = SummaryFormat.TEXT,
    language: LanguageOption = Language.C,
    offload: OffloadOption = None,
) -> None:
    """Search real runtimes for OMPT defects with random scenarios."""
    from itertools import count

    from rich.console import Console

    from ompt_lint.fuzz.campaign import run_campaign
    from ompt_lint.output.files import unused_name
    from ompt_lint.report.fuzz import progress, render
    from ompt_lint.triage.ledger import read_ledger

    KnownFiles.checked(None, write_known, None, False, [], {"the campaign": output})
    updated = read_ledger(write_known, may_be_new=True) if write_known else None
    console, logged = Console(stderr=True), count(1)
    due = next(logged)
    with console.status("Starting") as status:

        def show(campaign: "Campaign") -> None:
            nonlocal due
            status.update(progress(campaign))
            if not console.is_terminal and campaign.elapsed >= due * _LOG_SECONDS:
                due = next(logged)
                typer.echo(progress(campaign), err=True)

        campaign = run_campaign(
            output or unused_name("ompt-fuzz"),
            runtime or (),
            seed=seed,
            seconds=seconds,
            jobs=jobs,
            batches=batches,
            compilers=compiler or (),
            version=spec and spec.value,
            pedantic=pedantic,
            known=known or (),
            timeout=timeout,
            on_progress=show,
            language=language.value,
            offload=offload,
        )
    as_json = output_format is SummaryFormat.JSON
    typer.echo(campaign.to_json() if as_json else render(campaign), nl=False)
    if updated and campaign.exit_status() != 2:
        shown = (campaign.known[index] for index in campaign.tally.known)
        updated.add([*shown, *(defect.entry for defect in campaign.tally.cases.values())])
        save(updated, [])
        raise typer.Exit(0)
    raise typer.Exit(campaign.exit_status())

"""`ompt-lint check`."""

from pathlib import Path

import typer

from ompt_lint.cli.options import Format, FormatOption, SelectOption, SpecOption


def check(
    paths: list[Path],
    spec: SpecOption = None,
    select: SelectOption = None,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Check source files and trees."""
    from ompt_lint.engine.check import Settings, check_paths
    from ompt_lint.report.formats import render

    settings = Settings(version=spec and spec.value, select=tuple(select or ()))
    outcome = check_paths(paths, settings)
    typer.echo(render(outcome, output_format), nl=False)
    raise typer.Exit(outcome.exit_status())

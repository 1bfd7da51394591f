"""`ompt-lint check`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from ompt_lint.cli.options import (
    ConfigOption,
    DefineOption,
    FailOn,
    Format,
    FormatOption,
    IgnoreOption,
    IncludeOption,
    OutputOption,
    RulesOption,
    SelectOption,
    SpecOption,
    write_output,
)
from ompt_lint.cli.progress import progress_bar
from ompt_lint.errors import InputError
from ompt_lint.output.files import check_destination, check_distinct
from ompt_lint.output.kinds import Kind

if TYPE_CHECKING:
    from ompt_lint.engine.changes import Changes
    from ompt_lint.findings.finding import Severity

_STDIN = "-"


def check(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders; the current folder by default.", readable=False),
    ] = None,
    spec: SpecOption = None,
    select: SelectOption = None,
    ignore: IgnoreOption = None,
    output_format: FormatOption = Format.TEXT,
    output: OutputOption = None,
    diff: Annotated[
        str | None,
        typer.Option(
            metavar="REV", help="Only what the work since REV, or a patch on stdin (-), caused."
        ),
    ] = None,
    baseline: Annotated[Path | None, typer.Option(help="Only findings not in this file.")] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(help="Accept today's findings into this file.")
    ] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Apply the safe fixes.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="With --fix: print the diff and change nothing.")
    ] = False,
    fail_on: Annotated[
        FailOn | None, typer.Option(help="The least severity that fails; warning by default.")
    ] = None,
    build: Annotated[
        Path | None, typer.Option("-p", "--build", help="Folder of compile_commands.json.")
    ] = None,
    include_dirs: IncludeOption = None,
    defines: DefineOption = None,
    rules: RulesOption = None,
    config: ConfigOption = None,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Keep and reuse nothing.")] = False,
    jobs: Annotated[
        int | None, typer.Option("-j", "--jobs", min=1, help="Worker processes.")
    ] = None,
) -> None:
    """Check headers, runtime sources, tools, tests and loop directives."""
    from ompt_lint.cli.remarks import print_remarks
    from ompt_lint.engine import baseline as baselines
    from ompt_lint.engine.check import Settings, check_paths, fix_paths, planned_fixes
    from ompt_lint.engine.plan import settings_files
    from ompt_lint.report.formats import render

    if dry_run and not fix:
        raise InputError("--dry-run goes with --fix")
    if write_baseline and (diff or fix):
        raise InputError("--write-baseline records a whole run, so not with --diff or --fix")
    if Path(_STDIN) in (paths or ()):
        diff = _STDIN
    paths = [path for path in paths or () if path != Path(_STDIN)] or [Path()]
    settings = Settings(
        version=spec and spec.value,
        select=_names(select),
        ignore=_names(ignore),
        include_dirs=tuple(include_dirs or ()),
        defines=tuple(defines or ()),
        build=build,
        rule_dirs=tuple(rules or ()),
        baseline=baseline,
        fail_on=cast("Severity | None", fail_on and fail_on.value),
        config=config,
        cache=not no_cache,
        jobs=jobs,
    )
    if output:
        check_destination(output, Kind.REPORT, [*paths, *settings_files(settings, paths[0])])
    if write_baseline:
        read = settings_files(settings, paths[0], with_baseline=False)
        check_destination(write_baseline, Kind.BASELINE, [*paths, *read])
    check_distinct({"the report": output, "the baseline": write_baseline})
    changes = None if diff is None else _changes(diff, paths)
    with progress_bar("Checking") as progress:
        if dry_run:
            result, rewrites = planned_fixes(paths, settings, changes, progress)
        elif fix:
            result = fix_paths(paths, settings, changes, progress)
        else:
            result = check_paths(paths, settings, changes, progress, not write_baseline)
    if write_baseline:
        baselines.write_baseline(write_baseline, result.findings)
        result.accepted, result.findings = result.findings, []
    if dry_run:
        typer.echo(b"".join(rewrite.diff() for rewrite in rewrites), nl=False)
    else:
        write_output(render(result, output_format, result.rules), output, Kind.REPORT)
    print_remarks(result, show_unchecked=dry_run or output is not None)
    raise typer.Exit(result.exit_status(result.fail_on))


def _names(values: list[str] | None) -> tuple[str, ...]:
    return tuple(name.strip() for value in values or () for name in value.split(","))


def _changes(diff: str, paths: list[Path]) -> "Changes":
    from ompt_lint.engine.changes import changes_around, changes_in_patch

    if diff != _STDIN:
        return changes_around(diff, paths)
    if sys.stdin is None:
        raise InputError("standard input is closed, so there is no patch to read")
    folder = paths[0].resolve() if paths[0].is_dir() else Path.cwd()
    return changes_in_patch(sys.stdin.buffer.read(), folder)

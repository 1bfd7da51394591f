"""`ompt-lint rules` and `ompt-lint explain`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ompt_lint.cli.options import (
    ConfigOption,
    OutputOption,
    RulesOption,
    SelectOption,
    write_output,
)
from ompt_lint.errors import InputError, did_you_mean
from ompt_lint.output.files import check_destination
from ompt_lint.output.kinds import Kind

if TYPE_CHECKING:
    from ompt_lint.engine.catalog import Catalog


class ListFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    MARKDOWN = "markdown"


def rules(
    select: SelectOption = None,
    test: Annotated[bool, typer.Option("--test", help="Run each rule's examples.")] = False,
    output_format: Annotated[ListFormat, typer.Option("--format")] = ListFormat.TEXT,
    output: OutputOption = None,
    rule_dirs: RulesOption = None,
    config: ConfigOption = None,
) -> None:
    """List the rules, yours included, or test them."""
    from ompt_lint.engine.config import Settings
    from ompt_lint.engine.examples import example_failures
    from ompt_lint.engine.plan import settings_files
    from ompt_lint.findings.rules import matching
    from ompt_lint.report.rule_pages import LISTINGS
    from ompt_lint.report.text import counted, printable

    settings = Settings(rule_dirs=tuple(rule_dirs or ()), config=config)
    if output:
        check_destination(output, Kind.RULES, settings_files(settings, Path()))
    catalog = _catalog(rule_dirs, config)
    ids = matching(catalog.rules, select) if select else set(catalog.rules)
    chosen = [catalog.rules[rule_id] for rule_id in sorted(ids)]
    if not test:
        write_output(LISTINGS[output_format](chosen), output, Kind.RULES)
        return
    failures = [
        f"{rule.origin}: {failure}"
        for rule in chosen
        for failure in example_failures(rule, catalog.extensions)
    ]
    examples = sum(len(rule.fails) + len(rule.passes) for rule in chosen)
    totals = (
        f"{counted(examples, 'example')} of {counted(len(chosen), 'rule')}: {len(failures)} failed"
    )
    write_output(
        "".join(printable(line) + "\n" for line in (*failures, totals)), output, Kind.RULES
    )
    raise typer.Exit(int(bool(failures)))


def explain(
    rule_id: Annotated[
        str, typer.Argument(metavar="ID", help="A rule such as emit/wrong-kind, or a requirement.")
    ],
    rule_dirs: RulesOption = None,
    config: ConfigOption = None,
) -> None:
    """Say what a rule reports and why, with examples; or what a requirement on runs demands."""
    if "." in rule_id and "/" not in rule_id:
        from ompt_lint.report.requirement_pages import explain_requirement

        typer.echo(explain_requirement(rule_id), nl=False)
        return

    from ompt_lint.report.rule_pages import explanation

    known = _catalog(rule_dirs, config).rules
    if rule_id not in known:
        raise InputError(f"no rule '{rule_id}'{did_you_mean(rule_id, known)}")
    typer.echo(explanation(known[rule_id]), nl=False)


def _catalog(rule_dirs: list[Path] | None, config: Path | None) -> "Catalog":
    from ompt_lint.engine.config import Settings
    from ompt_lint.engine.plan import Planner

    planner = Planner(Settings(rule_dirs=tuple(rule_dirs or ()), config=config))
    return planner.catalog(planner.config(Path.cwd()))

"""The `ompt-lint` command."""

import re
import sys
from copy import copy
from pathlib import Path
from typing import Annotated

import typer

from ompt_lint import __version__
from ompt_lint.cli import check, conform, exercise, export, fuzz, model, record, rules, trace
from ompt_lint.cli.ending import run_to_end

_ID = re.compile(r"[a-z][a-z0-9-]*(/[a-z0-9-]+)?")

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(check.check)
app.command()(trace.trace)
app.command()(record.record)
app.command()(export.export)
app.command()(model.model)
app.command()(conform.conform)
app.command()(fuzz.fuzz)
app.command()(exercise.exercise)
app.command()(rules.rules)
app.command()(rules.explain)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"ompt-lint {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Holds headers, runtimes, tools, tests and executions to OMPT, the OpenMP tools interface.

    Exit status: 0 clean, 1 findings, 2 the job could not be done.
    """


def _one_id_per_option(arguments: list[str]) -> list[str]:
    """Spells `--select a b` as `--select a --select b`; a word that names a file is a path."""
    result: list[str] = []
    for argument in arguments:
        option = result[-2] if len(result) > 1 and "--" not in result else ""
        is_id = option in ("--select", "--ignore") and _ID.fullmatch(argument)
        if is_id and not Path(argument).exists():
            result.append(option)
        is_joined = argument.startswith(("--select=", "--ignore=")) and "--" not in result
        result += argument.split("=", 1) if is_joined else [argument]
    return result


def _app_for(first: list[str]) -> typer.Typer:
    """With only the command named. Typer reads the options of all, and a hook would pay for it."""
    named = [c for c in app.registered_commands if c.callback and [c.callback.__name__] == first]
    narrowed = copy(app)
    narrowed.registered_commands = named or app.registered_commands
    return narrowed


def main() -> None:
    words = sys.argv[1:]
    run_to_end(lambda: _app_for(words[:1])(_one_id_per_option(words), prog_name="ompt-lint"))

"""The `ompt-lint` command."""

import io
import sys
from typing import Annotated

import typer

from ompt_lint import __version__
from ompt_lint.cli import check
from ompt_lint.errors import InputError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(check.check)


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


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="ompt-lint")
    except (InputError, OSError) as error:
        print(f"ompt-lint: error: {error}", file=sys.stderr)
        sys.exit(2)

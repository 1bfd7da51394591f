"""Options that several commands share."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ompt_lint.output.files import write_file
from ompt_lint.output.kinds import Kind


class Version(StrEnum):
    V5_0 = "5.0"
    V5_1 = "5.1"
    V5_2 = "5.2"
    V6_0 = "6.0"


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"
    JUNIT = "junit"
    MARKDOWN = "markdown"


class FailOn(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


SpecOption = Annotated[
    Version | None, typer.Option("--spec", help="The OpenMP version to hold to.")
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the findings.")]
OutputOption = Annotated[
    Path | None, typer.Option("-o", "--output", help="Write the report to this file.")
]
SelectOption = Annotated[
    list[str] | None, typer.Option("--select", metavar="ID", help="Run only this rule or family.")
]
IgnoreOption = Annotated[
    list[str] | None, typer.Option("--ignore", metavar="ID", help="Skip this rule or family.")
]
IncludeOption = Annotated[
    list[Path] | None, typer.Option("-I", metavar="DIR", help="Look for headers here.")
]
DefineOption = Annotated[
    list[str] | None, typer.Option("-D", metavar="NAME[=VALUE]", help="Define a macro.")
]
RulesOption = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="DIR", help="A folder of your own rules and extensions."),
]
ConfigOption = Annotated[
    Path | None, typer.Option("--config", help="Use this file, not the nearest ompt-lint.toml.")
]


def write_output(text: str, output: Path | None, kind: Kind, inputs: Iterable[Path] = ()) -> None:
    if output:
        write_file(output, text, kind, inputs)
    else:
        typer.echo(text, nl=False)

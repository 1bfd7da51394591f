"""`ompt-lint model`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ompt_lint.cli.conform import Language, LanguageOption
from ompt_lint.cli.options import (
    DefineOption,
    IncludeOption,
    OutputOption,
    SpecOption,
    write_output,
)
from ompt_lint.cli.trace import PedanticOption
from ompt_lint.output.files import check_destination
from ompt_lint.output.kinds import GENERATED, Kind


class View(StrEnum):
    TRACE = "trace"
    PATTERNS = "patterns"
    SOURCE = "source"


def model(
    scenario: Annotated[
        Path,
        typer.Argument(
            help="A scenario's file or built-in name, or a source file with loop nests."
        ),
    ],
    show: Annotated[
        View, typer.Option(help="One expected trace, all that is accepted, or the program.")
    ] = View.TRACE,
    seed: Annotated[int, typer.Option(help="Pick another of the allowed traces.")] = 0,
    language: LanguageOption = Language.C,
    spec: SpecOption = None,
    pedantic: PedanticOption = False,
    include_dirs: IncludeOption = None,
    defines: DefineOption = None,
    output: OutputOption = None,
) -> None:
    """Print the trace that a scenario must produce, or the loops that a source's nests generate."""
    from ompt_lint.languages import language_of

    if output:
        check_destination(output, Kind.MODEL, [scenario])
    version = spec and spec.value
    if language_of(scenario):
        from ompt_lint.checks.loop.describe import describe_nests
        from ompt_lint.source.workspace import Flags

        flags = Flags(tuple(path.resolve() for path in include_dirs or ()), tuple(defines or ()))
        write_output(describe_nests(scenario, version, flags), output, Kind.MODEL)
        return

    from ompt_lint.execute.program import plain_source
    from ompt_lint.model.outline import outline
    from ompt_lint.model.reference import expected_trace
    from ompt_lint.model.scenario import find_scenario
    from ompt_lint.trace.events import json_lines
    from ompt_lint.trace.requirements import Strictness

    loaded = find_scenario(scenario)
    if show is View.TRACE:
        write_output("".join(json_lines(*expected_trace(loaded, seed))), output, Kind.MODEL)
    elif show is View.PATTERNS:
        write_output(outline(loaded, Strictness(version, pedantic)), output, Kind.MODEL)
    else:
        comment = "!" if language is Language.FORTRAN else "//"
        mark = f"{comment} {GENERATED}.\n" if output else ""
        write_output(mark + plain_source(loaded, language.value), output, Kind.MODEL)

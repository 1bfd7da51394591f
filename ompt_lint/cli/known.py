"""The options for the file of known causes, which four commands share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ompt_lint.errors import InputError
from ompt_lint.output.files import check_destination, check_distinct
from ompt_lint.output.kinds import Kind

if TYPE_CHECKING:
    from ompt_lint.triage.ledger import Ledger

KnownOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Accept the causes that this file lists.")
]
WriteKnownOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Accept this run's causes in this file, and pass."),
]
PruneKnownOption = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="As --known, and remove the causes that have gone."),
]
FailOnStaleOption = Annotated[
    bool, typer.Option("--fail-on-stale", help="Also fail if a known cause has gone.")
]


@dataclass(frozen=True)
class KnownFiles:
    """`known` is the file to hold the run to. `paths` are all that are read or written."""

    known: Path | None
    paths: Sequence[Path]

    @classmethod
    def checked(
        cls,
        known: Path | None,
        write: Path | None,
        prune: Path | None,
        fail_on_stale: bool,
        inputs: Sequence[Path],
        outputs: Mapping[str, Path | None],
    ) -> "KnownFiles":
        """Refuses before the work what could not be written after it."""
        from ompt_lint.triage.lock import lock_beside

        if prune and (write or known not in (None, prune)):
            raise InputError("--prune-known goes with no other file of known causes")
        if fail_on_stale and not (known or prune):
            raise InputError("--fail-on-stale needs --known")
        if updated := write or prune:
            check_destination(updated, Kind.KNOWN, inputs)
            check_destination(lock_beside(updated), Kind.LOCK, inputs)
        lock = updated and lock_beside(updated)
        check_distinct({**outputs, "the known causes": updated, "their lock": lock})
        named = [each for each in (known, updated) if each]
        return cls(known or prune, [*named, *map(lock_beside, named)])


def save(ledger: "Ledger", inputs: Sequence[Path]) -> None:
    ledger.write(inputs)
    count = len(ledger.expectations.entries)
    typer.echo(f"{ledger.expectations.path}: {count} causes are now known", err=True)

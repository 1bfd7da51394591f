"""spec/profiles/exercise.yaml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from ompt_lint.spec.data import builtin
from ompt_lint.spec.versions import VERSIONS

EARLY_START = "early-start"


def profile() -> Any:
    return builtin("profiles/exercise.yaml")


@dataclass(frozen=True)
class Liberty:
    """A choice that the specification leaves to a runtime."""

    name: str
    by: Literal["trace", "runtime", "answers"]
    chance: float
    section: str
    says: str
    since: str = VERSIONS[0]
    steady: bool = False
    answer: str | None = None
    caveat: str | None = None


@cache
def liberties() -> Mapping[str, Liberty]:
    return {name: Liberty(name, **entry) for name, entry in profile()["liberties"].items()}


@dataclass(frozen=True)
class PlayedDeviation:
    """How a deviation of released runtimes is brought into a trace."""

    chance: float
    steps: Sequence[str] = ()
    edits: Sequence[Mapping[str, Any]] = ()


@cache
def played_deviations() -> Mapping[str, PlayedDeviation]:
    return {name: PlayedDeviation(**entry) for name, entry in profile()["deviations"].items()}

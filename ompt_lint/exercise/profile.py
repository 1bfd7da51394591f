"""spec/profiles/exercise.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from ompt_lint.spec.data import builtin
from ompt_lint.spec.versions import VERSIONS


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


@cache
def liberties() -> Mapping[str, Liberty]:
    return {name: Liberty(name, **entry) for name, entry in profile()["liberties"].items()}

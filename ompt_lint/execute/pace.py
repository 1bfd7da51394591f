"""Timings for further runs of a scenario.

Runs in a row on one machine tend to share their work in the same way. A gate is used on other
machines and under other loads, so it is written from runs that are forced to differ.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice


@dataclass(frozen=True)
class Pace:
    """`lingering` names who pauses in the program's code: the `first` thread, the `others`."""

    lingering: str = ""
    one_core: bool = False

    @property
    def environment(self) -> Mapping[str, str]:
        return {"OMPT_LINT_LINGER": self.lingering} if self.lingering else {}

    @contextmanager
    def cores(self) -> Iterator[None]:
        """A process that is started in here inherits the cores."""
        allowed = os.sched_getaffinity(0)
        os.sched_setaffinity(0, {min(allowed)} if self.one_core else allowed)
        try:
            yield
        finally:
            os.sched_setaffinity(0, allowed)


NATURAL = Pace()
PACES = (
    Pace(one_core=True),
    Pace("first others"),
    Pace("first"),
    Pace("others"),
    NATURAL,
    Pace("first", one_core=True),
    Pace("others", one_core=True),
    NATURAL,
    Pace(one_core=True),
)


def racing_paces(count: int) -> Iterator[Pace]:
    """Few races show on one core."""
    return islice(cycle(pace for pace in PACES if not pace.one_core), count)

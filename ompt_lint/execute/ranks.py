"""What an MPI launcher or a batch system tells a process about itself."""

import os
from dataclasses import dataclass

from ompt_lint.trace.events import recording


@dataclass(frozen=True)
class Rank:
    """`variable` holds the `number`. A launcher need not tell `size` and `job`."""

    variable: str
    number: int
    size: int | None
    job: str | None


def own_rank() -> Rank | None:
    for launcher in recording()["launchers"]:
        number, size = (os.environ.get(launcher.get(key, ""), "") for key in ("rank", "size"))
        if number.isdecimal():
            job = ".".join(os.environ.get(name, "") for name in launcher.get("job", ()))
            return Rank(
                launcher["rank"],
                int(number),
                int(size) if size.isdecimal() else None,
                job.strip(".") or None,
            )
    return None

"""What every format says of a cause."""

from ompt_lint.blame.library import Spot
from ompt_lint.triage.causes import Cause, Harm

HEADINGS = {
    Harm.BREAKS_PROGRAMS: "crashes, hangs and wrong results",
    Harm.ORDINARY_PROGRAMS: "errors that ordinary programs meet",
    Harm.RARE_CONSTRUCTS: "errors under rare constructs",
    Harm.WARNING: "warnings",
    Harm.NOTE: "notes on what is allowed, or not required of this version",
}
OWNERS = {
    "runtime": "the runtime's",
    "compiler": "the compiler's",
    "both": "the compiler's and the runtime's",
    "offload": "the offloading library's",
    "installation": "the installation's",
    "unknown": "no known deviation",
}


def traits(cause: Cause) -> list[str]:
    """Whose it is, what provokes it, and whether it needs a tool."""
    said = [OWNERS[cause.owner]]
    if cause.constructs:
        said.append(f"under {', '.join(cause.constructs[:4])}")
    if cause.without_tool:
        said.append("also without a tool")
    if cause.deviation and cause.deviation.race:
        said.append("a race")
    return said


def facts(cause: Cause) -> list[str]:
    return [*traits(cause), *reports(cause)]


def reports(cause: Cause) -> list[str]:
    return list(cause.deviation.reports) if cause.deviation else []


def brief(spot: Spot) -> str:
    return (
        f"{spot.path.rpartition('/')[2]}:{spot.line}" if spot.path and spot.line else spot.function
    )

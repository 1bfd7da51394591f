"""Says in a few fixed words where a task stands. A defect often shows only under some of them."""

from collections.abc import Iterator

from ompt_lint.trace.state.objects import Stay

CIRCUMSTANCES = {
    "initial": "it is an initial task",
    "implicit": "it is an implicit task",
    "explicit": "it is an explicit task",
    "untied": "it is untied",
    "undeferred": "it is undeferred",
    "alone": "its team has one thread",
    "serialized": "its team has one thread, and the program calls the region's code",
    "league": "it belongs to a league itself",
    "league-region": "its region is the outermost one in a team of a league",
    "in-league": "it or an ancestor belongs to a league",
    "in-serialized": "it or an ancestor belongs to a serialized region",
    "in-explicit": "it or an ancestor is an explicit task",
    "in-untied": "it or an ancestor is untied",
    "nested": "its region lies in another",
}
_INHERITED = ("league", "serialized", "explicit", "untied")


def circumstances(stay: Stay | None) -> frozenset[str]:
    unknown = []
    while stay and stay.words is None:
        unknown.append(stay)
        stay = stay.below
    words = (stay and stay.words) or frozenset()
    for each in reversed(unknown):
        own = set(_own(each))
        inherited = {f"in-{word}" for word in _INHERITED if word in own or f"in-{word}" in words}
        words = each.words = frozenset(own | inherited)
    return words


def _own(stay: Stay) -> Iterator[str]:
    team = stay.team
    yield "explicit" if stay.is_explicit else "initial" if stay.is_initial else "implicit"
    if stay.is_explicit:
        yield from (word for word in ("untied", "undeferred") if f"ompt_task_{word}" in stay.flags)
    if team.size == 1:
        yield "alone"
    if team.size == 1 and "ompt_parallel_invoker_program" in team.flags:
        yield "serialized"
    if team.is_league:
        yield "league"
    if team.in_league:
        yield "league-region"
    if team.encountering and team.encountering.team.flags:
        yield "nested"

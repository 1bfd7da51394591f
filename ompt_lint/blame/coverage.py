"""Says of each callback site in a runtime's sources whether a scenario reached it."""

from collections.abc import Mapping
from typing import Literal

from ompt_lint.blame.calls import Calls, Dispatch
from ompt_lint.blame.sources import Sources, is_in
from ompt_lint.engine.sites import CallbackSite

# A site is `unsure` if an event that it could have dispatched came from an address without a line.
Reach = Literal["reached", "unreached", "unsure", "not compiled"]
Coverage = Mapping[CallbackSite, Reach]


def coverage_of(sources: Sources, calls: Calls) -> Coverage:
    tables = [library.lines_with_code for library in calls.libraries]
    has_lines = any(site.path.name in table for site in sources.sites for table in tables)

    def is_compiled(site: CallbackSite) -> bool:
        lines = range(site.first_line, site.last_line + 1)
        return not has_lines or any(
            not t.get(site.path.name, frozenset()).isdisjoint(lines) for t in tables
        )

    coverage: dict[CallbackSite, Reach] = {
        site: "unreached" if is_compiled(site) else "not compiled" for site in sources.sites
    }
    for dispatch in calls.dispatches:
        sites = _origins(dispatch, sources, coverage)
        for site in sites:
            coverage[site] = (
                "reached" if len(sites) == 1 or coverage[site] == "reached" else "unsure"
            )
    return coverage


def _origins(dispatch: Dispatch, sources: Sources, coverage: Coverage) -> list[CallbackSite]:
    """An optimizer may merge two calls, or make a tail call of one."""
    same_callback = sources.able_to_dispatch({"event": dispatch.event["event"]})
    if exact := [site for site in same_callback if sources.holds(site, dispatch.spots)]:
        return exact[:1]
    able = [s for s in sources.able_to_dispatch(dispatch.event) if coverage[s] != "not compiled"]
    return [
        site for site in able if any(is_in(site, spot.function) for spot in dispatch.spots)
    ] or able

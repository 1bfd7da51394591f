"""What the reports need: the likely places of each cause, and what the scenarios reached."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property

from ompt_lint.blame.calls import Calls
from ompt_lint.blame.coverage import coverage_of
from ompt_lint.blame.sources import Sources
from ompt_lint.blame.suspects import Detective, Suspect
from ompt_lint.engine.sites import CallbackSite
from ompt_lint.execute.conform import Conformance
from ompt_lint.execute.toolchain import Runtime
from ompt_lint.triage.causes import Cause

_WITNESSES = 12


@dataclass(frozen=True)
class Blamed(Conformance):
    """Without `sources`, places come from the libraries alone, and there is no coverage."""

    sources: Sources | None = None
    _suspects: dict[Cause, list[Suspect]] = field(default_factory=dict)

    @cached_property
    def detectives(self) -> Mapping[Runtime, Detective]:
        detectives = {}
        for runtime in self.runtimes:
            calls = Calls(self.results_of(runtime))
            coverage = coverage_of(self.sources, calls) if self.sources else {}
            detectives[runtime] = Detective(calls, self.sources, coverage)
        return detectives

    def untested(self, runtime: Runtime) -> list[CallbackSite]:
        """The compiled sites that no scenario reached. Of a change, only those that it touches."""
        sources, coverage = self.sources, self.detectives[runtime].coverage
        unreached = (site for site, reach in coverage.items() if reach == "unreached")
        return [
            site
            for site in unreached
            if sources and (not sources.changes or sources.is_changed(site))
        ]

    def suspects(self, runtime: Runtime, cause: Cause) -> list[Suspect]:
        """The likeliest comes first. What is not the runtime's has none."""
        if cause.owner in ("compiler", "installation"):
            return []
        if cause not in self._suspects:
            ruling = self.rulings.get(runtime)
            # Where a known cause has become worse, the new part is what the reader looks for.
            news = (
                [each.sighting for each in ruling.news_of(cause) if each.sighting] if ruling else []
            )
            roots = [each for each in news or cause.sightings if not each.is_consequence]
            roots.sort(key=lambda each: (each.symptom.severity != "error", len(each.setting.steps)))
            witnesses = (roots or news or [cause.first])[:_WITNESSES]
            cases = ((self.result_with(each), each.symptom.first) for each in witnesses)
            self._suspects[cause] = self.detectives[runtime].suspects(cases)
        return self._suspects[cause]


def blamed(conformance: Conformance, sources: Sources | None = None) -> Blamed:
    if isinstance(conformance, Blamed) and not sources:
        return conformance
    own = {each.name: getattr(conformance, each.name) for each in fields(Conformance)}
    return Blamed(**own, sources=sources)

"""Gathers sightings into causes, each of which is one defect, and ranks them by harm."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from ompt_lint.findings.finding import SEVERITIES, Severity
from ompt_lint.spec.data import builtin
from ompt_lint.trace.wording import summary_of
from ompt_lint.triage.consequences import Sighting
from ompt_lint.triage.deviations import Deviation
from ompt_lint.triage.patterns import is_like
from ompt_lint.triage.signature import Signature, is_about_the_run


class Harm(IntEnum):
    """Worst first."""

    BREAKS_PROGRAMS = 0
    ORDINARY_PROGRAMS = 1
    RARE_CONSTRUCTS = 2
    WARNING = 3
    NOTE = 4


@dataclass(eq=False)
class Cause:
    """`id` is its deviation's, or else is made of its first signature."""

    id: str
    deviation: Deviation | None
    sightings: Sequence[Sighting]

    @cached_property
    def first(self) -> Sighting:
        """The plainest: no consequence, of the worst severity, and in a small, plain scenario."""
        own = self.deviation.scenario if self.deviation else None

        def rank(each: Sighting) -> tuple[object, ...]:
            severity = SEVERITIES.index(each.symptom.severity)
            # Few can run a program that needs a device, and LLVM's own suite cannot.
            has_device = any(kind.startswith("target") for kind in _kinds(each))
            is_rare = not _is_ordinary(each)
            size = each.setting.scenario != own, has_device, is_rare, len(each.setting.steps)
            return (
                each.is_consequence,
                severity,
                size,
                each.setting.scenario,
                each.symptom.first.line,
            )

        return min(self.sightings, key=rank)

    @property
    def signatures(self) -> list[Signature]:
        return sorted({each.root.signature for each in self.sightings})

    @property
    def severity(self) -> Severity:
        return min((each.symptom.severity for each in self.sightings), key=SEVERITIES.index)

    @property
    def title(self) -> str:
        return self.deviation.title if self.deviation else summary_of(self.first.root.first)

    @property
    def owner(self) -> str:
        if self.deviation:
            return self.deviation.owner
        patterns = builtin("profiles/triage.yaml")["offload_requirements"]
        return (
            "offload"
            if all(is_like(s.requirement, patterns) for s in self.signatures)
            else "unknown"
        )

    @property
    def without_tool(self) -> bool | None:
        """None if a run broke in a way that was not tried without the tool."""
        if self.deviation:
            return self.deviation.without_tool
        return None if self.harm is Harm.BREAKS_PROGRAMS else False

    @property
    def scenarios(self) -> list[str]:
        return sorted({each.setting.scenario for each in self.sightings})

    @property
    def constructs(self) -> list[str]:
        """What provokes it: the steps where it shows, or else the circumstances."""
        if self.deviation:
            return list(self.deviation.constructs)
        roots = [each for each in self.sightings if not each.is_consequence] or [self.first]
        chains = (each.setting.steps.get(each.symptom.step) for each in roots)
        kinds = Counter(chain[0]["kind"] for chain in chains if chain)
        shared = frozenset.intersection(*(each.symptom.within for each in roots))
        return [kind for kind, _ in kinds.most_common()] or sorted(shared)

    @property
    def harm(self) -> Harm:
        if any(is_about_the_run(each.symptom.signature) for each in self.sightings):
            return Harm.BREAKS_PROGRAMS
        if self.severity != "error":
            return Harm.WARNING if self.severity == "warning" else Harm.NOTE
        is_ordinary = (
            self.deviation.ordinary if self.deviation else any(map(_is_ordinary, self.sightings))
        )
        return Harm.ORDINARY_PROGRAMS if is_ordinary else Harm.RARE_CONSTRUCTS


def causes_of(sightings: Iterable[Sighting]) -> list[Cause]:
    """Of one trace, or of one runtime's scenarios. The worst comes first."""
    groups: dict[Hashable, list[Sighting]] = defaultdict(list)
    for sighting in sightings:
        groups[key_of(sighting)].append(sighting)
    named = [Cause(d.id, d, group) for group in groups.values() if (d := group[0].deviation)]
    others = [
        Cause("", None, group)
        for group in _joined([g for g in groups.values() if not g[0].deviation])
    ]
    taken: Counter[str] = Counter()
    for cause in others:
        taken[name := id_of(cause.first.root.signature)] += 1
        cause.id = name if taken[name] == 1 else f"{name}-{taken[name]}"
    return sorted([*named, *others], key=lambda c: (c.harm, -len(c.scenarios), c.id))


def id_of(signature: Signature) -> str:
    what = signature.argument or signature.rule.removesuffix("-event")
    parts = [signature.requirement, signature.entry or signature.event, what]
    return "/".join(re.sub(r"[^\w.]+", "-", part) for part in parts if part)


def key_of(sighting: Sighting) -> Hashable:
    """Sightings with one key have one cause."""
    if sighting.deviation:
        return sighting.deviation.id
    signature = sighting.root.signature
    if is_about_the_run(signature):
        return signature.rule, sighting.setting.scenario
    event = "" if signature.entry else _family(signature.event)
    # Scenarios have a requirement for each construct, where one line of a runtime serves all.
    requirement = "" if sighting.setting.steps else signature.requirement
    argument = "" if signature.problem == "answer" else signature.argument
    return requirement, signature.entry, event, argument or signature.rule


def _family(event: str) -> str:
    families = builtin("profiles/triage.yaml")["event_families"]
    return next((family[0] for family in families if event in family), event)


def _joined(groups: list[list[Sighting]]) -> list[list[Sighting]]:
    """In a suite, what never shows apart from a more widespread symptom is that one's doing."""
    joined: list[list[Sighting]] = []
    for group in sorted(groups, key=_spread):
        host = next((each for each in joined if _goes_with(group, each)), None)
        if host:
            host += group
        else:
            joined.append(list(group))
    return joined


def _spread(group: Sequence[Sighting]) -> tuple[object, ...]:
    first = group[0]
    is_run = is_about_the_run(first.root.signature)
    size = len(first.setting.steps) if is_run else -len({e.setting.scenario for e in group})
    return is_run, size, first.root.signature, first.setting.scenario


def _goes_with(group: Sequence[Sighting], host: Sequence[Sighting]) -> bool:
    ours, theirs = group[0], host[0]
    if not ours.setting.steps:
        return False
    if is_about_the_run(ours.root.signature):
        # A run that dies tells little. It is taken for the defect that needs the same constructs.
        return any(_kinds(each) <= _kinds(ours) for each in host)
    if ours.root.severity == "error" != theirs.root.severity:
        return False
    places, others = (
        {(e.setting.scenario, e.symptom.step) for e in each} for each in (group, host)
    )
    share: float = builtin("profiles/triage.yaml")["shared_places"]
    return len(places & others) >= share * len(places)


def _kinds(sighting: Sighting) -> set[str]:
    return {chain[0]["kind"] for chain in sighting.setting.steps.values()}


def _is_ordinary(sighting: Sighting) -> bool:
    """A trace is of a real program."""
    ordinary = builtin("profiles/triage.yaml")["ordinary_steps"]
    around = sighting.setting.steps.get(sighting.symptom.step, ())
    return all(step["kind"] in ordinary for step in around)

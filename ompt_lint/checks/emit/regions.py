"""Every begin needs an end on its way out, and every end a begin."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from ompt_lint.checks.emit.arguments import breaches
from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.findings.rules import Hit
from ompt_lint.source.c.steps import Step, exclusive, route_facts
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Emitter

_ENDPOINT = "ompt_scope_endpoint_t"
BEGIN, END = "ompt_scope_begin", "ompt_scope_end"


class Edge(Struct, frozen=True):
    """One end of a region. No `kinds` means that the kind is unknown, or the event has none."""

    emission: Emission
    endpoints: frozenset[str]
    kinds: frozenset[str]

    @property
    def step(self) -> Step:
        return self.emission.site.step

    def hit(self, context: RuntimeContext, token: Token, **values: Any) -> Hit:
        event = self.emission.event.name
        return context.hit(
            token, event=event, region=" or ".join(sorted(self.kinds)) or event, **values
        )

    def mirrors(self, other: "Edge") -> bool:
        return (
            self.emission.event.id == other.emission.event.id
            and other.endpoints != self.endpoints
            and (not self.kinds or not other.kinds or not self.kinds.isdisjoint(other.kinds))
        )


@check("emit/region-is-paired")
def region_is_paired(context: RuntimeContext, edge: Literal["begin", "end"]) -> Hits:
    endpoint, expected = (BEGIN, END) if edge == "begin" else (END, BEGIN)
    for functions in context.unit.configurations:
        edges = {function: edges_of(context, function) for function in functions}
        loose = [one for own in edges.values() for one in own if not _paired_in_place(one, own)]
        # One that has several kinds may be paired in place for only some of them.
        mixed = [one for own in edges.values() for one in own if len(one.kinds) > 1]
        for one in (one for one in loose if one.endpoints == {endpoint}):
            place = _missing_in(context, one, [*loose, *mixed], functions)
            if place and not _is_explained(context, one, loose):
                yield one.hit(
                    context, one.emission.site.event, may_vary=True, place=place, expected=expected
                )


def edges_of(context: RuntimeContext, function: Emitter) -> list[Edge]:
    edges = []
    for emission in context.emissions(function):
        values = {
            param.type: frozenset(name.text for name in constants)
            for param, argument in emission.bound
            if param.type in context.interface.enums
            and len(constants := context.constants(argument, param.type)) == len(argument.sources)
        }
        if any(param.type == _ENDPOINT for param in emission.event.signature.params):
            endpoints = values.pop(_ENDPOINT, frozenset())
            edges.append(Edge(emission, endpoints, next(iter(values.values()), frozenset())))
    return edges


def _is_explained(context: RuntimeContext, edge: Edge, loose: Sequence[Edge]) -> bool:
    """Whether its other end is there with a wrong argument, which has its own finding."""
    names = (edge.emission.function.name, _partner(context, edge))
    alike = (each for each in loose if each.emission.event.id == edge.emission.event.id)
    nearby = [each for each in alike if each.emission.function.name in names]
    if any(any(breaches(context, each.emission)) for each in nearby):
        return True
    # Of two begins the second was meant as the end, and of two ends the first as the begin.
    sign = 1 if edge.endpoints == {BEGIN} else -1
    return any(
        (twin.endpoints, twin.kinds) == (edge.endpoints, edge.kinds)
        and twin.emission.function is edge.emission.function
        and sign * twin.step.number > sign * edge.step.number
        and _can_both_run(twin.step, edge.step)
        for twin in nearby
    )


def _closes(end: Edge, begin: Edge) -> bool:
    return (
        begin.mirrors(end)
        and begin.step.number <= end.step.number
        and _can_both_run(begin.step, end.step)
    )


def _paired_in_place(edge: Edge, own: Sequence[Edge]) -> bool:
    """Looks forward from a begin, or back from an end. A twin takes the mirror in its branch."""
    is_begin = edge.endpoints == {BEGIN}
    position = next(index for index, other in enumerate(own) if other is edge)
    twins: list[Edge] = []
    for other in own[position + 1 :] if is_begin else reversed(own[:position]):
        if other.endpoints == edge.endpoints:
            twins.append(other)
            continue
        fits = _closes(other, edge) if is_begin else _closes(edge, other)
        if fits and not any(t.mirrors(other) and _branch(t) == _branch(other) for t in twins):
            return True
    return False


def _branch(edge: Edge) -> list[tuple[int, int]]:
    """The route without the tests that only ask whether a tool is listening."""
    return [
        (fork.origin, fork.arm)
        for fork in edge.step.route
        if not fork.inferred and not any("ompt" in token.text for token in fork.test)
    ]


def _can_both_run(one: Step, other: Step) -> bool:
    return not exclusive(one.route, other.route)


def must_close_itself(context: RuntimeContext, edge: Edge) -> bool:
    name = edge.emission.function.name
    in_place = bool(edge.kinds) and edge.kinds <= set(context.profile.closed_in_place)
    return in_place or _partner(context, edge) == name or name in context.profile.regions.values()


def _partner(context: RuntimeContext, edge: Edge) -> str | None:
    name, regions = edge.emission.function.name, context.profile.regions
    if edge.endpoints == {BEGIN}:
        return regions.get(name, name if name in regions.values() else None)
    openers = {closer: opener for opener, closer in regions.items()}
    return openers.get(name, name if name in regions else None)


def _missing_in(
    context: RuntimeContext, edge: Edge, loose: Sequence[Edge], functions: Sequence[Emitter]
) -> str | None:
    """The function that lacks the other end of a region not paired in place."""
    name = edge.emission.function.name
    mirrors = [other for other in loose if edge.mirrors(other)]
    partner = _partner(context, edge)
    if partner is None:
        # Two functions that the profile does not know may be each other's partners.
        strangers = [other for other in mirrors if _partner(context, other) is None]
        elsewhere = any(other.emission.function.name != name for other in strangers)
        is_helper = name in context.helpers and (
            context.file.language == "header" or any(name in f.words for f in functions)
        )
        return name if must_close_itself(context, edge) and not (elsewhere or is_helper) else None
    if partner == name:
        return name
    if all(function.name != partner for function in functions):
        return None
    candidates = (other for other in mirrors if other.emission.function.name == partner)
    return None if any(_same_case(edge.step, other.step) for other in candidates) else partner


def _same_case(one: Step, other: Step) -> bool:
    """Whether steps of two functions can lie on one execution, judged by what they test."""
    ours, theirs = _case_facts(one), _case_facts(other)
    if any(theirs.get(atom, truth) != truth for atom, truth in ours.items()):
        return False
    chosen, also = (
        dict(atom.split(" == ", 1) for atom, truth in facts.items() if truth and " == " in atom)
        for facts in (ours, theirs)
    )
    return all(chosen.get(variable, value) == value for variable, value in also.items())


def _case_facts(step: Step) -> dict[str, bool]:
    return {atom: truth for atom, truth in route_facts(step.route).items() if "ompt" not in atom}

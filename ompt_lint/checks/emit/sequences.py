"""The order of one function's events, along every path through it."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from ompt_lint.checks.emit.arguments import breaches
from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.emit.regions import BEGIN, END, edges_of, must_close_itself
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.paths import EXIT, IDLE, Facts, Mark, Succession
from ompt_lint.source.c.steps import Fork, Step, exclusive, route_facts
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.emit.spelling import HAS_TOOL


class Bracket(Struct, frozen=True):
    """The begins and ends of one kind of region in a function."""

    function: Emitter
    event: str
    region: str
    begins: list[Emission]
    ends: list[Emission]
    must_end: bool


@check("emit/no-return-inside-region")
def no_return_inside_region(context: RuntimeContext) -> Hits:
    for bracket, successions in context.facts(_followed):
        steps = bracket.function.body.steps
        if test := _narrower_end(bracket):
            way, token = f"the test of {test}", bracket.ends[0].site.event
            yield context.hit(token, way=way, event=bracket.event, region=bracket.region)
            continue
        for last, mark in successions:
            if (last.kind, mark.kind) != (BEGIN, EXIT):
                continue
            begin = steps[last.number]
            ends = [end.site.step for end in bracket.ends if _can_follow(begin, end.site.step)]
            is_plain = any(not _further_tests(bracket.function, begin, end) for end in ends)
            if is_plain or (ends and bracket.must_end):
                token, way = (
                    (mark.token, "this return") if mark.number >= 0 else (last.token, "a jump")
                )
                yield context.hit(token, way=way, event=bracket.event, region=bracket.region)


def _narrower_end(bracket: Bracket) -> str | None:
    """A variable that the only end tests and the begin does not, and that is not the tool's."""
    if not bracket.must_end or len(bracket.begins) != 1 or len(bracket.ends) != 1:
        return None
    function = bracket.function
    begin, end = (each[0].site.step for each in (bracket.begins, bracket.ends))
    before, after = (route_facts(tuple(_branches(function, each.route))) for each in (begin, end))
    if not before.items() <= after.items() or not _can_follow(begin, end):
        return None
    for atom in (each for each in after if each not in before and each in function.locals):
        writes = function.writes.get(atom, ())
        texts = (
            spelling(each) for w in writes for each in (w.value, *(f.test for f in w.step.route))
        )
        varies = any(len(write.value) > 1 for write in writes)
        if varies and not any("ompt" in text.lower() for text in (atom, *texts)):
            return atom
    return None


@check("emit/endpoints-alternate")
def endpoints_alternate(context: RuntimeContext) -> Hits:
    for bracket, successions in context.facts(_followed):
        function, steps = bracket.function, bracket.function.body.steps
        for last, mark in successions:
            if last.kind != mark.kind or last.number < 0:
                continue
            step = steps[mark.number]
            loops = [
                index for index, fork in enumerate(step.route) if fork.kind in ("for", "while")
            ]
            if last == mark and loops:
                branches = [_branches(function, step.route[loops[-1] :])]
            elif last == mark or (mark.kind == IDLE and len(bracket.begins) == 1):
                others = bracket.ends if mark.kind == BEGIN else bracket.begins
                branches = [_further_tests(function, each.site.step, step) for each in others]
            else:
                continue
            if any(all(_is_steady(function, fork) for fork in each) for each in branches):
                what, other = ("begins", "end") if mark.kind == BEGIN else ("ends", "begin")
                where = "in each round of a loop" if last == mark else "a second time"
                fault = f"{what} {where}, with no {other} in between"
                yield context.hit(
                    mark.token, event=bracket.event, region=bracket.region, fault=fault
                )


def _further_tests(function: Emitter, one: Step, other: Step) -> list[Fork]:
    """The branches that `other` lies in and `one` does not, besides tests for a tool."""
    shared = {(spelling(fork.test), fork.arm) for fork in one.route}
    return _branches(function, [f for f in other.route if (spelling(f.test), f.arm) not in shared])


def _branches(function: Emitter, forks: Sequence[Fork]) -> list[Fork]:
    branches = (fork for fork in forks if fork.kind in ("if", "switch") and not fork.inferred)
    return [fork for fork in branches if not function.is_about_the_tool(fork)]


def _is_steady(function: Emitter, fork: Fork) -> bool:
    """Whether it tests only parameters that never change, and so is the same in each round."""
    names = {token.text for token in fork.test if token.kind == "name"}
    is_plain = all(token.text not in ("*", "[") for token in fork.test)
    return is_plain and names <= set(function.params) - function.writes.keys()


def _can_follow(earlier: Step, later: Step) -> bool:
    return earlier.number < later.number and not exclusive(earlier.route, later.route)


def _followed(context: RuntimeContext) -> list[tuple[Bracket, list[Succession]]]:
    """With a tool that has every callback."""
    followed = []
    for function in filter(context.emissions, context.unit.functions):
        for bracket in (*_regions(context, function), *_pairs(context, function)):
            marks = {
                (each.site.step.number, kind): Mark(kind, each.site.event, each.site.step.number)
                for kind, emissions in ((BEGIN, bracket.begins), (IDLE, bracket.ends))
                for each in emissions
            }
            events = (each.event.name for each in context.emissions(function))
            assumed: Facts = dict.fromkeys([HAS_TOOL, *events], True)
            followed.append((bracket, function.paths.successions(marks.values(), assumed)))
    return followed


def _regions(context: RuntimeContext, function: Emitter) -> Iterator[Bracket]:
    edges = edges_of(context, function)
    vague = {edge.emission.event.id for edge in edges if edge.endpoints not in ({BEGIN}, {END})}
    profile = context.profile
    is_known = function.name in (*profile.entry_points, *profile.regions, *profile.regions.values())
    firsts: dict[Hashable, int] = {}
    for index, edge in enumerate(edges):
        event = edge.emission.event
        if event.id in vague or firsts.setdefault((event.id, edge.kinds), index) != index:
            continue
        alike = [e for e in edges if (e.emission.event.id, e.kinds) == (event.id, edge.kinds)]
        begins = [each for each in alike if each.endpoints == {BEGIN}]
        ends = [each for each in edges if begins[0].mirrors(each)] if begins else alike
        # An unknown function may well begin or end many regions, which another pairs.
        if (begins and ends) or (is_known and not any(map(edge.mirrors, edges))):
            region = " or ".join(sorted(edge.kinds)) or event.name
            must_end = bool(begins) and must_close_itself(context, begins[0])
            opening, closing = ([each.emission for each in side] for side in (begins, ends))
            yield Bracket(function, event.name, region, opening, closing, must_end)


def _pairs(context: RuntimeContext, function: Emitter) -> Iterator[Bracket]:
    emissions = context.emissions(function)
    for pair in context.meanings["pairs"]:
        begins = [
            each
            for each in emissions
            if each.event.name == pair["begin"]
            and not any(breaches(context, each))
            and not any(
                n.text in pair.get("unless", ()) for a in each.site.arguments for n in a.names
            )
        ]
        ends = [each for each in emissions if each.event.name in (pair["end"], *pair.get("or", ()))]
        if begins and ends:
            must_end = function.name in context.profile.entry_points and "unless" in pair
            yield Bracket(
                function, pair["end"], f"what {pair['begin']} began", begins, ends, must_end
            )


class Happening(Struct, frozen=True):
    token: Token
    step: Step


@check("emit/events-are-in-order")
def events_are_in_order(context: RuntimeContext) -> Hits:
    for function in context.unit.functions:
        happenings = _happenings(context, function) if context.emissions(function) else {}
        reported: set[Token] = set()
        for order in context.meanings["orders"] if len(happenings) > 1 else ():
            present = [name for name in order["steps"] if name in happenings]
            for first, second in combinations(present, 2):
                for early in happenings[second]:
                    late = _only_afterwards(early, happenings[first], happenings[second])
                    if late and reported.isdisjoint([early.token, late.token]):
                        reported |= {early.token, late.token}
                        is_event = early.token.text.startswith("ompt_callback_")
                        token = early.token if is_event else late.token
                        yield context.hit(
                            token, f"OpenMP {order['section']}", first=first, second=second
                        )


def _only_afterwards(
    early: Happening, firsts: Sequence[Happening], seconds: Sequence[Happening]
) -> Happening | None:
    """One of `firsts` that follows, if none precedes and it has none of `seconds` to itself."""
    near = [each for each in firsts if not exclusive(each.step.route, early.step.route)]
    if not near or near[0].step.number <= early.step.number:
        return None
    is_served = any(_can_follow(near[0].step, each.step) for each in seconds)
    return None if is_served else near[0]


def _happenings(context: RuntimeContext, function: Emitter) -> dict[str, list[Happening]]:
    found: dict[str, list[Happening]] = {}
    for emission in context.emissions(function):
        name, site = emission.event.name.removeprefix("ompt_callback_"), emission.site
        endpoints = {n.text for a in site.arguments for n in a.names} & {BEGIN, END}
        if len(endpoints) == 1:
            name += endpoints.pop().replace("ompt_scope_", " ")
        found.setdefault(name, []).append(Happening(site.event, site.step))
    for deed, pattern in context.profile.deeds.items():
        names = function.matching(pattern)
        for step in function.steps_with(names):
            texts = [token.text for token in step.tokens]
            for index, token in enumerate(step.tokens):
                if (
                    token.text in names
                    and "".join(texts[index + 1 : index + 3]).lstrip(")")[:1] == "("
                ):
                    found.setdefault(deed, []).append(Happening(token, step))
    return found

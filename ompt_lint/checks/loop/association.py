"""Finds the loops that a directive takes, and judges their shape."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from ompt_lint.checks.loop.problems import Problem, problem
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.transform import Item, Level
from ompt_lint.source.loops.tree import Code, Directive, Loop, Place


class Descent(Struct):
    """The levels found, the code beside each, and the items in which the search ended."""

    levels: list[Level] = field(default_factory=list)
    beside: list[list[Code]] = field(default_factory=list)
    rest: Sequence[Item] = ()

    def end(self) -> Place:
        """Where the next loop should have been: at the directive that used it up, or the body."""
        last = self.levels[-1]
        makers = (item.maker for item in self.rest if isinstance(item, Level) and item.maker)
        return next((maker.place for maker in makers if maker.place > last.place), last.body_place)


def descend(items: Sequence[Item], depth: int) -> Descent:
    descent = Descent(rest=items)
    while len(descent.levels) < depth:
        loops = [item for item in descent.rest if isinstance(item, Level)]
        code = [item for item in descent.rest if isinstance(item, Code)]
        if len(loops) != 1 or loops[0].why_unavailable or (code and not descent.levels):
            break
        descent.levels.append(loops[0])
        descent.beside.append(code)
        descent.rest = loops[0].body
    return descent


def why_no_loop(items: Sequence[Item]) -> str:
    loops = [item for item in items if isinstance(item, Level)]
    if reason := next((loop.why_unavailable for loop in loops if loop.why_unavailable), None):
        return reason
    if len(loops) > 1:
        return f"{len(loops)} loops stand side by side where one is needed"
    found = next((item.description for item in items if isinstance(item, Code)), "an empty body")
    return f"found {found} in place of a loop"


def level_problems(directive: Directive, level: Level, version: str) -> Iterator[Problem]:
    """What is wrong with one loop, now that a directive takes it."""
    for kind, place, cause in level.source.flaws if level.source else ():
        since = directive.leaf.takes_do_concurrent_since
        if kind == "form" or (kind == "concurrent" and not (since and since <= version)):
            yield problem("not-canonical", place, directive, cause=cause)
        elif kind == "break" or (kind == "leave" and directive.role == "consumer"):
            yield problem("early-exit", place, directive, statement=cause)
        elif kind == "modified":
            yield problem("variable-modified", place, directive, variable=cause)
        elif kind == "inequality-step":
            yield problem("inequality-step", place, directive, step=cause)
    if level.maker and level.maker.leaf.canonical_since.get(level.group or "", "") > version:
        yield problem("tile-loop-taken", directive.place, directive, spec=version)
    needs_count = (grammar().clause(c.name).needs_constant_trip_count for c in directive.clauses)
    if any(needs_count) and level.count.is_constant is False:
        yield problem("variable-trip-count", level.place, directive, count=level.count.text)


def shape_problems(directive: Directive, descent: Descent) -> Iterator[Problem]:
    is_doacross = any(grammar().clause(c.name).doacross and c.arguments for c in directive.clauses)
    is_strict = is_doacross or directive.role == "transformation"
    outer: set[str] = set()
    local: set[str] = set()
    for index, (level, beside) in enumerate(zip(descent.levels, descent.beside, strict=True)):
        if is_doacross and level.maker:
            yield problem(
                "ordered-generated-loop", directive.place, directive, maker=level.maker.name
            )
            return
        if is_strict and (code := next((each for each in beside if each.is_readable), None)):
            place = descent.levels[index - 1].body_place
            at = code.place.line
            yield problem("imperfect-nest", place, directive, code=code.description, at=at)
            return
        local.update(*(code.declares for code in beside))
        cause = None
        if declared := level.reads & local:
            cause = f"'{min(declared)}' is declared between the loops"
        elif read := level.reads & outer:
            cause = f"it depends on '{min(read)}' of an outer loop"
            if level.source and not (is_strict and directive.leaf.needs.rectangular):
                cause = _beyond_linear_bounds(level.source, read)
        if cause:
            yield problem("non-rectangular", level.place, directive, cause=cause)
        outer |= level.sets - {"?"}


def _beyond_linear_bounds(loop: Loop, read: frozenset[str]) -> str | None:
    name, *others = sorted(read)
    if stepping := loop.step.names & read:
        return f"its step depends on '{min(stepping)}' of an outer loop"
    if others:
        return f"its bounds depend on two outer loops, '{name}' and '{others[0]}'"
    bound = next((each for each in (loop.lower, loop.upper) if not each.is_linear_in(name)), None)
    return f"its bound '{bound.text}' is not of the form a * {name} + b" if bound else None

"""The loops that a transformation generates from the loops that it takes.

Every level counts from 0. Its steps then recover the source's variables, or skip the iteration.
A partial tile is a whole one with skipped iterations, as OpenMP 6.0 §11.8 allows.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.evaluator import Expr, combine
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.tree import Code, Directive, Loop, Place

COPY = "copy"  # The group of an unrolled body's copies, which are no loop.
COMPILERS_FACTOR = Expr(ev.CONSTANT, "factor", type="integer")


class Step(NamedTuple):
    """Sets `name`; without a name, skips the iteration unless `value` is true."""

    name: str | None
    value: Expr


class Level(Struct, frozen=True, eq=False):
    """A written loop has a `source`; a generated one has a `maker` and a `group`."""

    counter: str
    count: Expr
    steps: tuple[Step, ...]
    body: tuple["Level | Code", ...]
    place: Place
    body_place: Place
    reads: frozenset[str]
    source: Loop | None = None
    maker: Directive | None = None
    group: str | None = None
    why_unavailable: str | None = None

    @property
    def groups(self) -> list[str]:
        """The groups that its counter has been through, which the counter's name records."""
        return self.counter.split(".")[1:]

    @property
    def sets(self) -> frozenset[str]:
        return frozenset({self.counter, *(step.name for step in self.steps if step.name)})


Item = Level | Code


def written_level(loop: Loop, body: Sequence[Item]) -> Level:
    is_plain = loop.lower.value == 0 and loop.step.value == 1
    counter = loop.variable if is_plain else f"{loop.variable}.n"
    value = combine(loop.lower, "+", combine(loop.step, "*", ev.variable(counter)))
    steps = () if is_plain else (Step(loop.variable, value),)
    reads = (loop.lower.names | loop.upper.names | loop.step.names) - {loop.variable}
    return Level(counter, loop.count, steps, tuple(body), loop.place, loop.body.place, reads, loop)


def transform(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    """What replaces `levels`: one nest, or several side by side. The clauses must be valid."""
    return _EFFECTS[directive.leaf.effect or ""](directive, levels)


def arguments_of(directive: Directive, clause: str | None) -> tuple[Expr, ...]:
    found = directive.clause(clause)
    return (found and found.arguments) or ()


def _name(level: Level, group: str) -> str:
    return f"{level.counter.removesuffix('.n')}.{group}"


def _nest(
    directive: Directive,
    taken: Sequence[Level],
    loops: Sequence[tuple[str, str, Expr]],
    steps: Sequence[Step] = (),
) -> Level:
    """Nests `loops`, each a group, a counter and a count, around the body of `taken`."""
    reads = frozenset().union(*(level.reads | level.count.names for level in taken))
    for clause in directive.clauses:
        reads = reads.union(*(argument.names for argument in clause.arguments or ()))
    inner = (*steps, *(step for level in taken for step in level.steps))
    body = taken[-1].body
    for group, counter, count in reversed(loops):
        places = taken[0].place, taken[-1].body_place
        level = Level(counter, count, inner, body, *places, reads, None, directive, group)
        body, inner = (level,), ()
    return level


def _grid(
    directive: Directive, levels: Sequence[Level], groups: Sequence[str], sizes: Sequence[Expr]
) -> Level:
    """Cuts each level into cells. `groups` names the loops over cells, then those within one."""
    cells, offsets, steps = [], [], []
    for level, size in zip(levels, sizes, strict=True):
        cell, offset = (_name(level, group) for group in groups)
        cells.append((groups[0], cell, ev.divide_up(level.count, size)))
        offsets.append((groups[1], offset, size))
        start = combine(size, "*", ev.variable(cell))
        steps.append(Step(level.counter, combine(start, "+", ev.variable(offset))))
        if size.value != 1 and combine(level.count, "%", size).value != 0:
            steps.append(_within(level.counter, level))
    cells_first = groups[0] == directive.leaf.generates[0]
    return _nest(directive, levels, cells + offsets if cells_first else offsets + cells, steps)


def _within(counter: str, level: Level) -> Step:
    return Step(None, combine(ev.variable(counter), "<", level.count))


def _tile(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    outer, inner = directive.leaf.generates
    groups = (inner, outer) if directive.leaf.effect == "stripe" else (outer, inner)
    sizes, clause = arguments_of(directive, "sizes"), directive.clause("sizes")
    if not clause or not clause.modifier:
        return [_grid(directive, levels, groups, sizes)]
    # The sizes are those of the grid. How the iterations are shared out is left open here.
    loops = [(outer, _name(level, outer), size) for level, size in zip(levels, sizes, strict=True)]
    loops += [(inner, _name(level, inner), _open_count(level.count)) for level in levels]
    return [_nest(directive, levels, loops)]


def _open_count(*counts: Expr) -> Expr:
    return Expr(ev.UNKNOWN, "?", counts, type="integer")


def _flatten(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    group, inner = directive.leaf.generates[0], frozenset().union(*(each.sets for each in levels))
    counter = _name(levels[0], group)
    count = ev.ONE
    steps: list[Step] = []
    for level in reversed(levels):
        position = combine(combine(ev.variable(counter), "/", count), "%", level.count)
        steps.insert(0, Step(level.counter, position))
        count = combine(level.count, "*", count)
    if count.names & inner:
        count, steps = _open_count(), []
    flat = _nest(directive, levels, [(group, counter, count)], steps)
    return [replace(flat, reads=flat.reads - inner)]


def _unroll(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    needed = directive.leaf.generates_only_with
    if not directive.clause(needed):
        why = f"'{directive.name}' leaves no loop without '{needed}'"
        copies = _nest(directive, levels, [(COPY, levels[0].counter, levels[0].count)])
        return [replace(copies, why_unavailable=why)]
    factor = arguments_of(directive, needed) or (COMPILERS_FACTOR,)
    outer = _grid(directive, levels, [*directive.leaf.generates, COPY], factor)
    why = f"'{directive.name} {needed}' leaves one loop only"
    return [replace(outer, body=(replace(cast(Level, outer.body[0]), why_unavailable=why),))]


def _reverse(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    level, group = levels[0], directive.leaf.generates[0]
    counter = _name(level, group)
    value = combine(combine(level.count, "-", ev.ONE), "-", ev.variable(counter))
    return [_nest(directive, levels, [(group, counter, level.count)], [Step(level.counter, value)])]


def _permute(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    order = [(each.value or 0) - 1 for each in arguments_of(directive, "permutation")]
    ordered = [levels[index] for index in order] or reversed(levels)
    loops = [(directive.leaf.generates[0], level.counter, level.count) for level in ordered]
    return [_nest(directive, levels, loops)]


def _split(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    level, group = levels[0], directive.leaf.generates[0]
    counts, form = arguments_of(directive, "counts"), grammar().clause("counts").arguments
    fill = form.fill if form else None
    rest = level.count
    for count in counts:
        rest = rest if count.text == fill else combine(rest, "-", count)
    start, parts = ev.ZERO, []
    for index, given in enumerate(counts, 1):
        counter = _name(level, f"{group}{index}")
        count = combine(rest, "max", ev.ZERO) if given.text == fill else given
        steps = [Step(level.counter, combine(start, "+", ev.variable(counter)))]
        if rest.value is None or rest.value < 0:
            steps.append(_within(level.counter, level))
        parts.append(_nest(directive, levels, [(group, counter, count)], steps))
        start = combine(start, "+", count)
    return parts


def fused_among(directive: Directive, levels: Sequence[Level]) -> Sequence[Level]:
    chosen = [each.value or 0 for each in arguments_of(directive, "looprange")]
    first, length = chosen or (1, len(levels))
    return levels[first - 1 : first - 1 + length]


def _fuse(directive: Directive, levels: Sequence[Level]) -> list[Level]:
    [depth] = [each.value or 1 for each in arguments_of(directive, "depth")] or [1]
    fused, group = fused_among(directive, levels), directive.leaf.generates[0]
    nests = [[level] for level in fused]
    for nest in nests:
        while len(nest) < depth:
            nest += [item for item in nest[-1].body if isinstance(item, Level)]
    loops = []
    for peers in zip(*nests, strict=True):
        count = peers[0].count
        for level in peers:
            count = count if count == level.count else combine(count, "max", level.count)
        loops.append((group, _name(peers[0], group), count))
    why = f"'{directive.name}' leaves {'one loop' if depth == 1 else f'{depth} loops'} only"
    parts = []
    for nest in nests:
        pairs = [(counter, level) for (_, counter, _), level in zip(loops, nest, strict=True)]
        steps = [_within(counter, level) for counter, level in pairs]
        steps += [Step(level.counter, ev.variable(counter)) for counter, level in pairs]
        part = _nest(directive, nest, [("part", "", ev.ONE)], steps)
        parts.append(replace(part, why_unavailable=why))
    reads = frozenset().union(*(level.reads for nest in nests for level in nest))
    whole = replace(fused[0], steps=(), body=tuple(parts), reads=reads)
    first = levels.index(fused[0])
    return [*levels[:first], _nest(directive, [whole], loops), *levels[first + len(fused) :]]


_EFFECTS: dict[str, Callable[[Directive, Sequence[Level]], list[Level]]] = {
    "tile": _tile,
    "stripe": _tile,
    "unroll": _unroll,
    "reverse": _reverse,
    "permute": _permute,
    "split": _split,
    "fuse": _fuse,
    "flatten": _flatten,
}

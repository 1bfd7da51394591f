"""A file as each of its configurations compiles it, with chosen macros expanded."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ompt_lint.source.conditions import Segment, compiled, covering, directive_name
from ompt_lint.source.functions import Declaration, Function, UnbalancedBracesError, top_level
from ompt_lint.source.logic import Assignment, Condition, conjunction, evaluate, negation, satisfy
from ompt_lint.source.macros import Macro, expand
from ompt_lint.source.tokens import Token

F = TypeVar("F")


class Variant(NamedTuple):
    """With a `stray_brace` there are no functions or declarations."""

    configuration: Assignment
    functions: tuple[Function, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    stray_brace: Token | None = None


def variants(
    segments: Sequence[Segment],
    matters: Callable[[Segment], bool],
    preferred: Assignment,
    header_macros: Sequence[Macro],
    expanded: Container[str],
) -> Iterator[Variant]:
    """Every segment that `matters` is compiled in at least one variant."""
    for configuration in covering(_buildable(segments, matters), preferred):
        macros = visible(header_macros, configuration)
        try:
            items = list(top_level(expand(compiled(segments, configuration), macros, expanded)))
        except UnbalancedBracesError as error:
            yield Variant(configuration, stray_brace=error.brace)
        else:
            yield Variant(
                configuration,
                tuple(item for item in items if isinstance(item, Function)),
                tuple(item for item in items if isinstance(item, Declaration)),
            )


def distinct_functions(variants: Iterable[Variant], wrap: Callable[[Function], F]) -> list[list[F]]:
    """Each variant's functions, wrapped. One that is the same in several is wrapped once."""
    # Hashing whole bodies is slow, so functions are first told apart by where they start.
    earlier: dict[int, list[tuple[Function, F]]] = {}

    def shared(function: Function) -> F:
        candidates = earlier.setdefault(function.name.offset, [])
        for candidate, wrapped in candidates:
            if candidate == function:
                return wrapped
        candidates.append((function, wrap(function)))
        return candidates[-1][1]

    return [list(map(shared, variant.functions)) for variant in variants]


def _buildable(
    segments: Sequence[Segment], matters: Callable[[Segment], bool]
) -> Iterator[Condition]:
    """The conditions to cover, steering clear of #error: what surrounds one need not parse."""
    refusals = [
        segment.condition
        for segment in segments
        if any(t.kind == "directive" and directive_name(t) == "error" for t in segment.tokens)
    ]
    allowed = conjunction(*map(negation, refusals))
    for condition in dict.fromkeys(segment.condition for segment in segments if matters(segment)):
        preferred = conjunction(condition, allowed)
        if satisfy(preferred, {}) is not None:
            yield preferred
        elif condition not in refusals:
            yield condition


def visible(macros: Iterable[Macro], configuration: Assignment) -> list[Macro]:
    """The definitions that the configuration does not rule out; the likeliest come last."""
    possible = (macro for macro in macros if evaluate(macro.condition, configuration) is not False)
    return sorted(possible, key=lambda macro: bool(evaluate(macro.condition, configuration, False)))

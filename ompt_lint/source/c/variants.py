"""A file as each of its configurations compiles it, with chosen macros expanded."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from ompt_lint.source.c.functions import Declaration, Function, UnbalancedBracesError, top_level
from ompt_lint.source.c.logic import Assignment, evaluate
from ompt_lint.source.c.preprocess.conditions import Segment
from ompt_lint.source.c.preprocess.configurations import compiled
from ompt_lint.source.c.preprocess.macros import Macro, expand
from ompt_lint.source.c.tokens import Token

F = TypeVar("F")


class Variant(Struct, frozen=True):
    """With a `stray_brace` there are no functions or declarations."""

    configuration: Assignment
    tokens: Sequence[Token] = ()
    functions: tuple[Function, ...] = ()
    declarations: tuple[Declaration, ...] = ()
    stray_brace: Token | None = None


def variants(
    segments: Sequence[Segment],
    configurations: Iterable[Assignment],
    header_macros: Sequence[Macro] = (),
    expanded: Container[str] = (),
) -> Iterator[Variant]:
    for configuration in configurations:
        macros = visible(header_macros, configuration)
        tokens = expand(compiled(segments, configuration), macros, expanded)
        try:
            items = list(top_level(tokens))
        except UnbalancedBracesError as error:
            yield Variant(configuration, stray_brace=error.brace)
        else:
            yield Variant(
                configuration,
                tokens,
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


def visible(macros: Iterable[Macro], configuration: Assignment) -> list[Macro]:
    """The definitions that the configuration does not rule out; the likeliest come last."""
    unlikely: list[Macro] = []
    likely: list[Macro] = []
    for condition, group in groupby(macros, attrgetter("condition")):
        if evaluate(condition, configuration) is not False:
            (likely if evaluate(condition, configuration, False) else unlikely).extend(group)
    return unlikely + likely

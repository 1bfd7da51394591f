"""The order in which a nest runs its iterations."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from ompt_lint.source.loops.transform import Item, Level


class Iteration(Struct, frozen=True):
    """`values` holds every counter and variable. A skipped one pads a partial tile."""

    level: Level
    values: Mapping[str, int]
    is_skipped: bool = False


def iterations(items: Sequence[Item], values: Mapping[str, int]) -> Iterator[Iteration]:
    """Lazily, the runs of each innermost loop body. `values` gives the free names."""
    for level in items:
        if isinstance(level, Level):
            for index in range(level.count.evaluate(values)):
                yield from _iteration(level, {**values, level.counter: index})


def _iteration(level: Level, values: dict[str, int]) -> Iterator[Iteration]:
    for name, value in level.steps:
        if name:
            values[name] = value.evaluate(values)
        elif not value.evaluate(values):
            yield Iteration(level, values, True)
            return
    if not any(isinstance(item, Level) for item in level.body):
        yield Iteration(level, values)
        return
    is_empty = True
    for inner in iterations(level.body, values):
        is_empty = False
        yield inner
    if is_empty:  # so that a caller who counts results can stop a long idle loop
        yield Iteration(level, values, True)

"""Matches what a construct reported with its pattern, by the fewest differences."""

import heapq
from collections.abc import Iterator
from collections.abc import Sequence as Items
from itertools import count

from ompt_lint.model.patterns import BodyRuns, Choice, Deviation, Expect, Repeat, Sequence
from ompt_lint.trace.events import Event
from ompt_lint.trace.requirements import selects

# An expectation and the index of the item it stands for. Either may be None; see `align`.
Pair = tuple[Expect | None, int | None, int]

_DEVIANT = 1
_WRONG_ARGUMENT = 4
_MISSING_OR_EXTRA = 6
# The program's own marks are trusted, so an explanation that doubts one comes last.
_DOUBTED_MARK = 200

_Trail = tuple[Pair, "_Trail"] | None


class Automaton:
    def __init__(self, pattern: Sequence) -> None:
        self._edges: list[list[tuple[Expect | BodyRuns | None, int]]] = [[]]
        self.expectations: list[Expect] = []
        self.deviant: set[Expect] = set()
        self._final = self._add(pattern, 0)

    def _new_state(self, *sources: int) -> int:
        self._edges.append([])
        for source in sources:
            self._edges[source].append((None, len(self._edges) - 1))
        return len(self._edges) - 1

    def _add(self, pattern: Sequence, state: int) -> int:
        for element in pattern:
            if isinstance(element, Choice):
                state = self._new_state(*[self._add(part, state) for part in element.alternatives])
            elif isinstance(element, Deviation):
                known = len(self.expectations)
                state = self._new_state(self._add(element.part, state), state)
                self.deviant.update(self.expectations[known:])
            elif isinstance(element, Repeat):
                loop = self._new_state(state)
                self._edges[self._add(element.part, loop)].append((None, loop))
                state = self._new_state(loop)
            else:
                target = self._new_state()
                self._edges[state].append((element, target))
                state = target
                if isinstance(element, Expect):
                    self.expectations.append(element)
        return state

    def align(self, items: Items[Event | None]) -> list[Pair]:
        """Pairs of (expectation, item's index, position). None among `items` is a body.

        A missing event has no item, and an extra event has no expectation.
        """
        order = count()
        queue: list[tuple[int, int, int, int, _Trail]] = [(0, 0, next(order), 0, None)]
        settled = set()
        while True:
            cost, behind, _, state, trail = heapq.heappop(queue)
            index = -behind
            if (index, state) in settled:
                continue
            settled.add((index, state))
            if index == len(items) and state == self._final:
                return _unwind(trail)
            for price, step, target, pair in self._moves(items, index, state):
                longer = (pair, trail) if pair else trail
                heapq.heappush(queue, (cost + price, behind - step, next(order), target, longer))

    def _moves(
        self, items: Items[Event | None], index: int, state: int
    ) -> Iterator[tuple[int, int, int, Pair | None]]:
        more = index < len(items)
        item = items[index] if more else None
        for element, target in self._edges[state]:
            if element is None:
                yield 0, 0, target, None
            elif isinstance(element, BodyRuns):
                yield (
                    (0, 1, target, None) if more and not item else (_DOUBTED_MARK, 0, target, None)
                )
            elif element in self.deviant:
                if item and selects(element.selector, item):
                    yield _DEVIANT, 1, target, (element, index, index)
            elif item and selects(element.selector, item):
                yield 0, 1, target, (element, index, index)
                yield _MISSING_OR_EXTRA, 0, target, (element, None, index)
            else:
                if item and _same_role(element, item):
                    yield _WRONG_ARGUMENT, 1, target, (element, index, index)
                yield _MISSING_OR_EXTRA, 0, target, (element, None, index)
        if item:
            yield _MISSING_OR_EXTRA, 1, state, (None, index, index)
        elif more:
            yield _DOUBTED_MARK, 1, state, None


def _same_role(expect: Expect, event: Event) -> bool:
    return all(expect.selector.get(k, event.get(k)) == event.get(k) for k in ("event", "endpoint"))


def _unwind(trail: _Trail) -> list[Pair]:
    pairs = []
    while trail:
        pair, trail = trail
        pairs.append(pair)
    return pairs[::-1]

"""Which marked steps of a function can follow one another, along every path through it.

Paths that have passed the same mark are joined, and keep the facts that they share. So the cost
grows with the function's length, and two tests of one condition still agree.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct

from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import (
    ALWAYS,
    NULLS,
    Condition,
    Formula,
    atoms,
    evaluate,
    implied,
    parse_condition,
    spelling,
)
from ompt_lint.source.c.steps import Compound, Step
from ompt_lint.source.c.tokens import Token, split_at

IDLE, EXIT, UNKNOWN = "idle", "exit", "unknown"
_NOWHERE = Token("punct", "", 0)
_JUMPS = ("return", "break", "continue", "goto")
_LITERALS: dict[Condition, bool] = {"0": False, "false": False, "1": True, "true": True}


class Mark(Struct, frozen=True):
    """Something that the step of this `number` does.

    One that `observes` leaves the last mark in force. One that `is_scoped` lasts to the end of its
    block, and does not replace another of its kind.
    """

    kind: str
    token: Token = _NOWHERE
    number: int = -1
    detail: Hashable = None
    observes: bool = False
    is_scoped: bool = False


START = Mark(IDLE)
Facts = dict[Condition, bool]
# For each mark that can be the last one passed, what holds on all paths where it is.
States = dict[Mark, Facts]
Succession = tuple[Mark, Mark]


class Paths:
    """`free` respells an atom that the function has no say in, and gives None for any other."""

    def __init__(self, flow: Flow, free: Callable[[str], Condition | None]) -> None:
        self.flow = flow
        self._free = free
        self._conditions: dict[int, tuple[Condition, bool]] = {}

    def successions(self, marks: Iterable[Mark], assumed: Facts) -> list[Succession]:
        """Each mark, and each EXIT, with every mark that can be the last before it, or START.

        A path that goes round a conditional mark may be ruled out by something that we cannot see.
        Its last mark is then UNKNOWN, unless the condition is free.
        """
        walk = _Walk(self, marks)
        if any(
            fork.kind == "lambda" for n in walk.numbers for fork in self.flow.body.steps[n].route
        ):
            return []
        states = walk.run(self.flow.body.tree, {START: dict(assumed)})
        walk.record(states, Mark(EXIT))
        return list(walk.found)

    def condition(self, compound: Compound) -> tuple[Condition, bool]:
        """And whether all its atoms are free."""
        if id(compound) not in self._conditions:
            test = compound.test
            if compound.kind == "for":
                parts = split_at(test, ";")
                test = parts[1] if len(parts) == 3 else [Token("name", "?", 0)]
            written = parse_condition(test) if test else ALWAYS
            is_free = all(self._free(atom) is not None for atom in atoms(written))
            self._conditions[id(compound)] = self._respelt(written), is_free
        return self._conditions[id(compound)]

    def _respelt(self, condition: Condition) -> Condition:
        if isinstance(condition, str):
            # Unlike two constants, two variables can both equal a third.
            other = condition.partition(" == ")[2]
            if other and (other in self.flow.params or other in self.flow.writes):
                return condition.replace(" == ", " equals ")
            return self._free(condition) or condition
        return Formula(condition.operator, tuple(map(self._respelt, condition.operands)))

    @cached_property
    def jumps(self) -> set[int]:
        steps = self.flow.body.steps
        return {step.number for step in steps if step.tokens[0].text in _JUMPS or _is_last(step)}

    @cached_property
    def written(self) -> dict[int, dict[str, Facts]]:
        """For each step, the variables that it writes, with what that makes certain."""
        found: dict[int, dict[str, Facts]] = {}
        for variable, writes in self.flow.writes.items():
            for write in writes:
                value = "" if write.combines or write.member else spelling(write.value)
                facts: Facts = {}
                if value in NULLS or value in _LITERALS or value.startswith("&"):
                    facts[variable] = value not in NULLS
                if len(write.value) == 1 and value and value not in NULLS:
                    facts[f"{variable} == {value}"] = True
                found.setdefault(write.step.number, {})[variable] = facts
        return found


def _is_last(step: Step) -> bool:
    first = step.tokens[0].text
    if "assert" in first.lower():
        return spelling(step.tokens[1:3]) in ("( 0", "( false", "( FALSE")
    return step.kind == "statement" and _never_returns(first)


def _never_returns(name: str) -> bool:
    lower = name.lower()
    is_fatal = "abort" in lower or "fatal" in lower or "unreachable" in lower
    return name in ("throw", "exit", "_Exit") or (is_fatal and name.isidentifier())


class _Walk:
    def __init__(self, paths: Paths, marks: Iterable[Mark]) -> None:
        self._paths = paths
        self._marks: dict[int, list[Mark]] = {}
        for mark in marks:
            self._marks.setdefault(mark.number, []).append(mark)
        self.numbers = sorted(self._marks)
        self._stops = sorted({*self._marks, *paths.jumps})
        self._eventful = {*self._stops, *paths.written}
        self.found: dict[Succession, None] = {}
        self._jumped: dict[str, States] = {}
        self._entering: States = {}

    def record(self, states: States, mark: Mark) -> None:
        self.found.update(((last, mark), None) for last in states if last.kind != UNKNOWN)

    def run(self, items: Sequence[Step | Compound], states: States) -> States:
        for item in items:
            if isinstance(item, Compound):
                states = self._compound(item, states)
            elif item.kind == "case":
                states = _joined(states, self._entering)
            elif states and item.number in self._eventful:
                states = self._step(item, states)
        return states

    def _step(self, step: Step, states: States) -> States:
        for mark in self._marks.get(step.number, ()):
            self.record(states, mark)
            if not mark.observes:
                kept = (
                    last if mark.is_scoped and last.kind == mark.kind else mark for last in states
                )
                states = _joined(
                    *({new: facts} for new, facts in zip(kept, states.values(), strict=True))
                )
        if written := self._paths.written.get(step.number):
            learnt = {atom: truth for facts in written.values() for atom, truth in facts.items()}
            states = {last: _without(facts, written) | learnt for last, facts in states.items()}
        if step.number not in self._paths.jumps:
            return states
        word = step.tokens[0].text
        if word == "return":
            self.record(states, Mark(EXIT, step.tokens[0], step.number))
        elif word in _JUMPS:
            target = spelling(step.tokens)
            self._jumped[target] = _joined(self._jumped.get(target, {}), states)
        return {}

    def _compound(self, compound: Compound, states: States) -> States:
        kind = compound.kind
        if kind == "label":
            return _joined(states, self._jumped.pop(f"goto {compound.test[0].text}", {}))
        if kind == "block":
            return self._arm(compound, 0, states)
        if not _has_any(self._stops, compound.numbers):
            written = self._paths.written
            names = {name for number in compound.numbers for name in written.get(number, ())}
            return {last: _without(facts, names) for last, facts in states.items()}
        if kind == "if":
            condition, is_free = self._paths.condition(compound)
            arms = [self._arm(compound, arm, _given(states, condition, not arm)) for arm in (0, 1)]
            spans = list(map(_span, compound.arms))
            return _joined(*arms) if is_free else self._either(arms, spans)
        if kind == "catch":
            return states
        outer = self._jumped.pop("break", {})
        states = (
            self._switch(compound, states) if kind == "switch" else self._loop(compound, states)
        )
        self._jumped["break"] = outer
        return states

    def _arm(self, compound: Compound, index: int, states: States) -> States:
        states = self.run(compound.arms[index], states)
        if not any(last.is_scoped for last in states):
            return states
        ended = {
            last: Mark(IDLE, last.token, last.number)
            for last in states
            if last.is_scoped and last.number in compound.numbers
        }
        return _joined(*({ended.get(last, last): facts} for last, facts in states.items()))

    def _either(self, arms: list[States], spans: Sequence[range]) -> States:
        """Joins two arms. If only one passes a mark, the other's way round it is in doubt."""
        passes = [
            any(last.number in span for last in arm) for arm, span in zip(arms, spans, strict=True)
        ]
        if passes[0] == passes[1]:
            return _joined(*arms)
        marked, plain = arms if passes[0] else reversed(arms)
        kinds = {last.kind for last in marked}
        rest = ({last if last.kind in kinds else Mark(UNKNOWN): plain[last]} for last in plain)
        return _joined(marked, *rest)

    def _switch(self, compound: Compound, states: States) -> States:
        outer, self._entering = self._entering, states
        through = _joined(self._arm(compound, 0, {}), self._jumped.pop("break", {}))
        self._entering = outer
        steps = (self._paths.flow.body.steps[number] for number in compound.numbers)
        has_default = any(s.kind == "case" and s.tokens[0].text == "default" for s in steps)
        return self._either([through, {} if has_default else states], [compound.numbers, range(0)])

    def _loop(self, compound: Compound, states: States) -> States:
        condition, _ = self._paths.condition(compound)
        is_do = compound.kind == "do"
        skipping = {} if is_do else _given(states, condition, False)
        entering = states if is_do else _given(states, condition, True)
        outer = self._jumped.pop("continue", {})
        # What the loop's own test and increment write is not seen again, so its facts lapse.
        names = {token.text for token in compound.test}
        while True:
            ending = _joined(self._arm(compound, 0, entering), self._jumped.pop("continue", {}))
            ending = {last: _without(facts, names) for last, facts in ending.items()}
            again = _joined(entering, _given(ending, condition, True))
            if again == entering:
                break
            entering = again
        self._jumped["continue"] = outer
        leaving = _joined(_given(ending, condition, False), self._jumped.pop("break", {}))
        return self._either([leaving, skipping], [compound.numbers, range(0)])


def _span(items: Sequence[Step | Compound]) -> range:
    """The numbers of their steps."""
    spans = [i.numbers if isinstance(i, Compound) else range(i.number, i.number + 1) for i in items]
    return range(spans[0].start, spans[-1].stop) if spans else range(0)


def _has_any(numbers: Sequence[int], span: range) -> bool:
    index = bisect_left(numbers, span.start)
    return index < len(numbers) and numbers[index] < span.stop


def _joined(*all_states: States) -> States:
    joined: States = {}
    for states in all_states:
        for last, facts in states.items():
            if last in joined:
                facts = {
                    each: truth for each, truth in joined[last].items() if facts.get(each) is truth
                }
            joined[last] = facts
    return joined


def _without(facts: Facts, variables: Iterable[str]) -> Facts:
    if not (names := set(variables)):
        return facts
    return {
        condition: truth
        for condition, truth in facts.items()
        if names.isdisjoint(_words_of(condition))
    }


@lru_cache(maxsize=1 << 12)
def _words_of(condition: Condition) -> frozenset[str]:
    return frozenset(" ".join(atoms(condition)).split(" "))


def _given(states: States, condition: Condition, value: bool) -> States:
    """The paths on which the condition can have that value, with what follows from it."""
    learnt: Facts = dict([(condition, value), *implied(condition, value).items()])
    possible = {}
    for last, facts in states.items():
        if all(facts.get(each, truth) == truth for each, truth in learnt.items()):
            facts = facts | learnt
            if _is_consistent(facts):
                possible[last] = facts
    return possible


def _is_consistent(facts: Facts) -> bool:
    known = {each: truth for each, truth in (facts | _LITERALS).items() if isinstance(each, str)}
    equated = [
        each.partition(" == ")[0] for each, truth in known.items() if truth and " == " in each
    ]
    return len(equated) == len(set(equated)) and all(
        evaluate(condition, known) in (None, truth) for condition, truth in facts.items()
    )

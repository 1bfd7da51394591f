"""The object that an expression names, as the way to it from a parameter, a global or a call."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from ompt_lint.source.c.expressions import outermost, without_casts
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.steps import Step, dominates, exclusive
from ompt_lint.source.c.tokens import Token, split_at
from ompt_lint.source.calls import calls_by

_MAX_HOPS = 6
_MAX_PLACES = 16


class Place(Struct, frozen=True):
    """`&f(0)->a.b[i]` has the `parts` "f(0)", "a", "b" and "[]". `token` spells its last name.

    A variable whose value is unknown stands in parentheses. A place without parts is a
    value that we cannot name, such as a sum.
    """

    parts: tuple[str, ...]
    token: Token

    @property
    def name(self) -> str:
        return self.parts[-1].partition("(")[0] if self.parts else ""


class Assignment(NamedTuple):
    """To something other than a plain variable."""

    target: Sequence[Token]
    value: Sequence[Token]
    step: Step


class Places:
    """`outputs` gives, for a function, the name of what it writes through each argument."""

    def __init__(self, flow: Flow, outputs: Mapping[str, Sequence[str | None]]) -> None:
        self._flow = flow
        self._outputs = outputs
        self._known: dict[tuple[str, int], list[Place]] = {}

    def of(self, tokens: Sequence[Token], at: Step, hops: int = _MAX_HOPS) -> list[Place]:
        """All that it can be, through casts, `&`, `*`, `?:` and local variables."""
        if not (bare := without_casts(tokens)):
            return []
        if len(bare) == 1:
            return self._variable(bare[0], at, hops)
        operator, operands = outermost(bare)
        if operator == "?":
            return [place for operand in operands[1:] for place in self.of(operand, at, hops)]
        if operator in ("&", "*") and len(operands) == 1:
            return self.of(operands[0], at, hops)
        if operator == "[":
            return [
                Place((*each.parts, "[]"), each.token) for each in self.of(operands[0], at, hops)
            ]
        if operator in (".", "->"):
            member = operands[1][0]
            owners = self.of(operands[0], at, hops)
            return [Place((*(owner.parts or ["?"]), member.text), member) for owner in owners]
        if operator == "(":
            return [Place(("".join(token.text for token in bare),), bare[0])]
        return [Place((), bare[0])]

    def _variable(self, name: Token, at: Step, hops: int) -> list[Place]:
        if (name.text, at.number) not in self._known:
            held = list(dict.fromkeys(self._held(name.text, at, hops))) if hops else []
            self._known[name.text, at.number] = held[:_MAX_PLACES]
        if held := self._known[name.text, at.number]:
            return held
        is_unknown = name.text in self._flow.writes or name.text in self._flow.locals
        return [Place((f"({name.text})" if is_unknown else name.text,), name)]

    def _held(self, variable: str, at: Step, hops: int) -> Iterator[Place]:
        writes = [each for each in self._flow.reaching(variable, at) if each.member is None]
        filled = [
            (step, place)
            for step, place in self._filled.get(variable, ())
            if step.number < at.number and not exclusive(step.route, at.route)
        ]
        steps = [*(write.step for write in writes), *(step for step, _ in filled)]
        since = max((step.number for step in steps if dominates(step, at)), default=-1)
        yield from (place for step, place in filled if step.number >= since)
        for write in (write for write in writes if write.step.number >= since):
            if write.combines:
                yield Place((), write.step.tokens[0])
            else:
                yield from self.of(write.value, write.step, hops - 1)
        if steps and since < 0 and variable in self._flow.params:
            yield Place((variable,), at.tokens[0])

    @cached_property
    def _filled(self) -> dict[str, list[tuple[Step, Place]]]:
        filled: dict[str, list[tuple[Step, Place]]] = {}
        for step, call in calls_by(self._flow, self._outputs):
            root = f"{call.name.text}({spelling(call.arguments[0]) if call.arguments else ''})"
            for name, argument in zip(self._outputs[call.name.text], call.arguments, strict=False):
                if name and len(argument) == 2 and argument[0].text == "&":
                    place = Place((root, name), argument[1])
                    filled.setdefault(argument[1].text, []).append((step, place))
        return filled


def assignments(step: Step) -> Iterator[Assignment]:
    """Those of a statement such as `a->b = *c = value`."""
    tokens = without_casts(step.tokens) if step.kind == "statement" else ()
    *targets, value = split_at(tokens, "=") or [[]]
    for target in targets:
        if len(target) > 1 and (target[0].text == "*" or target[-2].text in (".", "->")):
            yield Assignment(target, value, step)

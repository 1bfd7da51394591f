"""Where a function uses an enumerator as a value, and under which tests."""

from collections.abc import Iterator, Sequence, Set

from msgspec import Struct

from ompt_lint.source.c.expressions import outermost, without_casts
from ompt_lint.source.c.logic import Condition, Formula, negation, parse_condition
from ompt_lint.source.c.steps import Fork, Step
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.sites import Emitter

_PASS_ON_A_VALUE = ("=", "|=", "|")


class Choice(Struct, frozen=True):
    """`arms` are the tests of the `?:` around it, outermost first."""

    token: Token
    step: Step
    arms: tuple[Condition, ...]

    def tests(self, function: Emitter) -> list[Condition]:
        """Of its `?:`, `if` and `case`, innermost first."""
        forks = (fork for fork in self.step.route if fork.kind in ("if", "switch"))
        own = (fork for fork in forks if not (fork.inferred or function.is_about_the_tool(fork)))
        tests = [*map(_test_of, own), *self.arms][::-1]
        return [_spelt_out(function, test) for test in tests]


def choices_of(function: Emitter, enumerators: Set[str]) -> Iterator[Choice]:
    for step in function.steps_with(enumerators):
        if step.kind == "statement":
            yield from _choices(step.tokens[step.returns :], step, (), enumerators)


def _choices(
    tokens: Sequence[Token], step: Step, arms: tuple[Condition, ...], enumerators: Set[str]
) -> Iterator[Choice]:
    if all(token.text not in enumerators for token in tokens):
        return
    operator, operands = outermost(tokens := without_casts(tokens))
    if len(tokens) == 1:
        yield Choice(tokens[0], step, arms)
    elif operator == "?":
        test = parse_condition(operands[0])
        yield from _choices(operands[1], step, (*arms, test), enumerators)
        yield from _choices(operands[2], step, (*arms, negation(test)), enumerators)
    elif operator in _PASS_ON_A_VALUE or (operator == "(" and _is_for_tools(operands[0])):
        for operand in operands:
            yield from _choices(operand, step, arms, enumerators)


def _is_for_tools(callee: Sequence[Token]) -> bool:
    """Any other function may as well test or remove the value."""
    return any("ompt" in token.text.lower() for token in callee)


def _test_of(fork: Fork) -> Condition:
    if fork.kind == "switch":
        return Formula("||", tuple(label for label in fork.labels if label != "default"))
    test = fork.formula
    return negation(test) if fork.arm else test


def _spelt_out(function: Emitter, test: Condition) -> Condition:
    """A variable that gets one value stands for that."""
    if not isinstance(test, str):
        operands = (_spelt_out(function, each) for each in test.operands)
        return Formula(test.operator, tuple(operands))
    writes = function.writes.get(test, []) if test in function.locals else []
    is_fixed = len(writes) == 1 and not (writes[0].combines or function.escapes(test))
    return parse_condition(writes[0].value) if is_fixed and writes[0].value else test

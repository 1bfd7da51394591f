"""The boolean shape of a C condition, for `#if` and `if` alike.

An atom is any operand that is not `!`, `&&` or `||`, spelt as its tokens joined by spaces.
Comparisons with null become the bare operand, and `a != b` becomes `!(a == b)`.
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ompt_lint.source.c.expressions import outermost, unwrapped
from ompt_lint.source.c.tokens import Token, with_symbols

NULLS = ("0", "NULL", "nullptr", "false")


class Formula(Struct, frozen=True, cache_hash=True):
    operator: str  # "!", "&&" or "||"
    operands: tuple["Formula | str", ...]


Condition = Formula | str
Assignment = Mapping[str, bool]
ALWAYS = Formula("&&", ())


def spelling(tokens: Sequence[Token]) -> str:
    return " ".join([token.text for token in tokens])


def as_written(condition: Condition, outer: str = "&&") -> str:
    """As C spells it, with the parentheses that the `outer` operator needs; "" for always."""
    if isinstance(condition, str):
        return f"({condition})" if outer == "!" and " " in condition else condition
    if condition.operator == "!":
        return "!" + as_written(condition.operands[0], "!")
    if len(operands := [each for each in condition.operands if each != ALWAYS]) == 1:
        return as_written(operands[0], outer)
    text = f" {condition.operator} ".join(as_written(each, condition.operator) for each in operands)
    return text if outer == condition.operator else f"({text})"


def negation(condition: Condition) -> Condition:
    return Formula("!", (condition,))


def conjunction(*conditions: Condition) -> Condition:
    return Formula("&&", conditions)


def parse_condition(tokens: Sequence[Token]) -> Condition:
    tokens = unwrapped(with_symbols(tokens))
    operator, operands = outermost(tokens)
    if operator in ("!", "&&", "||"):
        return Formula(operator, tuple(map(parse_condition, operands)))
    if operator in ("==", "!="):
        equality = _equality(*operands)
        return equality if operator == "==" else negation(equality)
    if len(tokens) > 1 and tokens[0].text == "defined":
        return f"defined {spelling(unwrapped(tokens[1:]))}"
    return spelling(tokens)


def _equality(left: Sequence[Token], right: Sequence[Token]) -> Condition:
    for value, other in ((left, right), (right, left)):
        if spelling(other) in NULLS:
            return negation(parse_condition(value))
    return f"{spelling(unwrapped(left))} == {spelling(unwrapped(right))}"


def evaluate(condition: Condition, known: Assignment, default: bool | None = None) -> bool | None:
    """None when the answer depends on an atom that is not known and has no default."""
    if isinstance(condition, str):
        return known.get(condition, default)
    if condition.operator == "!":
        value = evaluate(condition.operands[0], known, default)
        return None if value is None else not value
    decisive = condition.operator == "||"
    result: bool | None = not decisive
    for operand in reversed(condition.operands):  # The innermost test is the likeliest to decide.
        value = evaluate(operand, known, default)
        if value == decisive:
            return decisive
        result = None if value is None else result
    return result


def implied(condition: Condition, value: bool = True) -> dict[str, bool]:
    """The atoms whose value is certain once the condition has `value`."""
    if isinstance(condition, str):
        return {condition: value}
    if condition.operator == "!":
        return implied(condition.operands[0], not value)
    facts = [implied(operand, value) for operand in condition.operands]
    if value == (condition.operator == "&&"):
        return {atom: truth for fact in facts for atom, truth in fact.items()}
    return dict(set.intersection(*(set(fact.items()) for fact in facts))) if facts else {}


def atoms(condition: Condition) -> list[str]:
    if isinstance(condition, str):
        return [condition]
    found = []
    for operand in condition.operands:
        found += [operand] if isinstance(operand, str) else atoms(operand)
    return found


def satisfy(condition: Condition, known: Assignment, value: bool = True) -> Assignment | None:
    """`known`, extended until the condition has `value`.

    It is greedy, so that no input makes it slow, and can therefore miss a solution.
    """
    if isinstance(condition, str):
        if condition in known:
            return known if known[condition] == value else None
        return {**known, condition: value}
    if condition.operator == "!":
        return satisfy(condition.operands[0], known, not value)
    if value != (condition.operator == "&&"):
        options = (satisfy(operand, known, value) for operand in condition.operands)
        return next((option for option in options if option is not None), None)
    extended: Assignment | None = {**implied(condition, value), **known}
    for operand in condition.operands:
        extended = None if extended is None else satisfy(operand, extended, value)
    return extended

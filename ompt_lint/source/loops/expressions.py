"""Integer expressions of any language, folded as far as the source allows."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

Type = Literal["integer", "unsigned", "real", "other"]

# Leaves. The operands of one are the expressions that it was seen to read.
NUMBER = "number"
CONSTANT = "constant"  # fixed at compile time, to a value that we do not know
VARIABLE = "variable"  # certainly not fixed at compile time
UNKNOWN = "unknown"
MACRO = "macro"  # perhaps a macro of a header that was not found, so it may be anything
_LEAVES = (NUMBER, CONSTANT, VARIABLE, UNKNOWN, MACRO)


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _small(exponent: int) -> int:
    if not 0 <= exponent < 64:
        raise OverflowError
    return exponent


_OPERATORS: dict[str, tuple[int, Callable[[int, int], int]]] = {
    "**": (11, lambda a, b: int(a ** _small(b))),
    "*": (10, operator.mul),
    "/": (10, _quotient),
    "%": (10, lambda a, b: a - b * _quotient(a, b)),
    "+": (9, operator.add),
    "-": (9, operator.sub),
    "<<": (8, lambda a, b: a << _small(b)),
    ">>": (8, lambda a, b: a >> _small(b)),
    "<": (7, operator.lt),
    "<=": (7, operator.le),
    ">": (7, operator.gt),
    ">=": (7, operator.ge),
    "==": (6, operator.eq),
    "!=": (6, operator.ne),
    "&": (5, operator.and_),
    "^": (4, operator.xor),
    "|": (3, operator.or_),
    "&&": (2, lambda a, b: bool(a and b)),
    "||": (1, lambda a, b: bool(a or b)),
    "min": (12, min),
    "max": (12, max),
}
OPERATORS = frozenset(_OPERATORS)


@dataclass(frozen=True)
class Expr:
    op: str
    text: str
    operands: tuple["Expr", ...] = ()
    value: int | None = None
    type: Type | None = None

    @property
    def is_constant(self) -> bool | None:
        """None when that depends on something that was not seen."""
        if self.op in _LEAVES:
            return {NUMBER: True, CONSTANT: True, VARIABLE: False}.get(self.op)
        answers = [operand.is_constant for operand in self.operands]
        if self.op in ("&&", "||") and answers[0] is not False and not answers[1]:
            return None  # the right side may never be evaluated
        return False if False in answers else None if None in answers else True

    @property
    def names(self) -> frozenset[str]:
        """The variables that it may read."""
        if self.op in (NUMBER, CONSTANT):
            return frozenset()
        if not self.operands:
            return frozenset({self.text})
        return frozenset().union(*(operand.names for operand in self.operands))

    def unknowns(self) -> Iterator["Expr"]:
        """The leaves that `evaluate` needs a value for."""
        if self.op not in _LEAVES:
            for operand in self.operands:
                yield from operand.unknowns()
        elif self.op != NUMBER:
            yield self

    def evaluate(self, values: Mapping[str, int]) -> int:
        """Raises KeyError for a leaf whose text is not in `values`, or ArithmeticError."""
        if self.value is not None:
            return self.value
        if self.op in _LEAVES:
            return values[self.text]
        left, right = self.operands
        return int(_OPERATORS[self.op][1](left.evaluate(values), right.evaluate(values)))

    def is_linear_in(self, name: str) -> bool:
        if name not in self.names or not self.operands or self.op == MACRO:
            return True
        reading = [operand for operand in self.operands if name in operand.names]
        allowed = self.op in ("+", "-") or (self.op == "*" and len(reading) == 1)
        return allowed and all(operand.is_linear_in(name) for operand in reading)


def number(value: int, of_type: Type = "integer") -> Expr:
    return Expr(NUMBER, str(value), value=value, type=of_type)


def variable(name: str) -> Expr:
    return Expr(VARIABLE, name, type="integer")


ZERO = number(0)
ONE = number(1)


def combine(left: Expr, op: str, right: Expr) -> Expr:
    result_type = _result_type(left, op, right)
    if left.value is not None and right.value is not None:
        try:
            value = int(_OPERATORS[op][1](left.value, right.value))
        except ArithmeticError:
            return Expr(UNKNOWN, _spell(left, op, right), (left, right))
        wraps = result_type == "unsigned" and min(value, left.value, right.value) < 0
        if wraps or abs(value) >= 1 << 63:
            return Expr(CONSTANT, _spell(left, op, right), type=result_type)
        return number(value, result_type or "integer")
    if (op in ("+", "-") and right.value == 0) or (op in ("*", "/") and right.value == 1):
        return left
    if (op == "+" and left.value == 0) or (op == "*" and left.value == 1):
        return right
    if op in ("+", "-") and right.value is not None:
        offset = right.value if op == "+" else -right.value
        if left.op in ("+", "-") and (inner := left.operands[1].value) is not None:
            offset += inner if left.op == "+" else -inner
            return combine(left.operands[0], "+", number(offset))
        op, right = ("+", number(offset)) if offset > 0 else ("-", number(-offset))
    return Expr(op, _spell(left, op, right), (left, right), type=result_type)


def negate(operand: Expr) -> Expr:
    return combine(ZERO, "-", operand)


def divide_up(total: Expr, size: Expr) -> Expr:
    return combine(combine(total, "+", combine(size, "-", ONE)), "/", size)


def trip_count(distance: Expr, stride: Expr) -> Expr:
    """How many steps of a positive `stride` start inside `distance`."""
    count = divide_up(distance, stride)
    return ZERO if count.value is not None and count.value < 0 else count


def _result_type(left: Expr, op: str, right: Expr) -> Type | None:
    types = {left.type, right.type}
    if None in types or "other" in types:
        return None
    if op in ("<", "<=", ">", ">=", "==", "!=", "&&", "||"):
        return "integer"
    return "real" if "real" in types else "unsigned" if "unsigned" in types else "integer"


def _spell(left: Expr, op: str, right: Expr) -> str:
    if op.isalpha():
        return f"{op}({left.text}, {right.text})"

    def side(operand: Expr, slack: int) -> str:
        is_loose = (
            operand.op in _OPERATORS and _OPERATORS[operand.op][0] < _OPERATORS[op][0] + slack
        )
        return f"({operand.text})" if is_loose else operand.text

    return f"{side(left, 0)} {op} {side(right, op != '+')}"

"""The one evaluator: integer expressions of any language, folded as far as the source allows."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c.expressions import PRECEDENCE, Tokens, outermost, unwrapped
from ompt_lint.source.c.functions import TYPE_WORDS
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import Token, integer_value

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


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": _quotient, "min": min, "max": max,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne, "&": operator.and_, "^": operator.xor, "|": operator.or_,
    "%": lambda a, b: a - b * _quotient(a, b),
    "**": lambda a, b: int(a ** _small(b)),
    "<<": lambda a, b: a << _small(b),
    ">>": lambda a, b: a >> _small(b),
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
}  # fmt: skip
_PREFIXES_AS_BINARY = {"+": (0, "+"), "-": (0, "-"), "!": (0, "=="), "~": (-1, "-")}
_FORTRAN_FUNCTIONS = {"min": "min", "max": "max", "mod": "%"}
_UNSIGNED = re.compile(r"unsigned\b.*|size_t|u(int\w*|char|short|long)")
_SIGNED = re.compile(r"((signed|short|long|int|char|bool) ?)+|int\w+_t|ssize_t|ptrdiff_t")
_TIGHT = re.compile(r" ?([][().,]|->|::|%(?=\w)) ?")
_REAL = re.compile(r"[\d.]+([deE][-+]?\d+)?([fFlL]|_\w+)?")


class Expr(Struct, frozen=True):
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
        return int(_OPERATORS[self.op](left.evaluate(values), right.evaluate(values)))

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
UNREAD = Expr(UNKNOWN, "?")


def value_of(tokens: Tokens, named: Callable[[str], Expr], language: str = "c") -> Expr:
    """`named` gives the meaning of a name. `language` is c, c++ or fortran."""
    tokens = unwrapped(tokens)
    if len(tokens) == 1:
        return named(tokens[0].text) if tokens[0].kind == "name" else _literal(tokens[0])
    op, operands = outermost(tokens)
    text, first = _TIGHT.sub(r"\1", spelling(tokens)), spelling(operands[0])
    if op == "sizeof" or (op == "(" and first.strip("_").lower() in ("alignof", "offsetof")):
        return Expr(CONSTANT, text, type="unsigned")
    if op == "cast" or (op == "(" and first in TYPE_WORDS and len(operands) == 2):
        return converted(value_of(operands[1], named, language), first)
    # A member, or the keyword of an argument, may share its name with a variable.
    read = {"": (), ".": operands[:1], "->": operands[:1], "=": operands[1:]}.get(op, operands)
    parts = [value_of(operand, named, language) for operand in read]
    if op == "(" and language == "fortran" and first in _FORTRAN_FUNCTIONS and len(parts) > 2:
        op, parts = _FORTRAN_FUNCTIONS[first], parts[1:]
    if op in _OPERATORS and len(parts) > 1:
        return reduce(lambda left, right: combine(left, op, right), parts)
    if op in _PREFIXES_AS_BINARY:
        left, op = _PREFIXES_AS_BINARY[op]
        return combine(number(left), op, parts[0])
    if op == "?" and parts[0].value is not None:
        return parts[1] if parts[0].value else parts[2]
    # In C++ a variable may have a constant member, and in Fortran a constant kind.
    is_part = op in ("(", "[") or (op in (".", "->") and language == "c")
    inherits = is_part and (parts[0].op == VARIABLE or (parts[0].op, op) == (MACRO, "("))
    return Expr(parts[0].op if inherits else UNKNOWN, text, tuple(parts))


def _literal(token: Token) -> Expr:
    if token.kind == "string" and token.text.endswith("'"):
        return Expr(CONSTANT, token.text, type="unsigned")
    if (value := integer_value(token.text)) is not None:
        return number(value, "unsigned" if "u" in token.text.lower() else "integer")
    if token.kind == "number":
        return Expr(CONSTANT, token.text, type="real" if _REAL.fullmatch(token.text) else None)
    return Expr(UNKNOWN, token.text, type="other")


def type_named(spelt: str) -> Type | None:
    spelt = spelt.removeprefix("const ").removeprefix("std :: ")
    if spelt in ("float", "double", "long double"):
        return "real"
    if spelt.endswith("*"):
        return None
    if _UNSIGNED.fullmatch(spelt):
        return "unsigned"
    return "integer" if _SIGNED.fullmatch(spelt) else None


def converted(operand: Expr, spelt: str) -> Expr:
    of_type = type_named(spelt)
    if operand.value is None:
        return replace(operand, type=of_type)
    is_narrow = of_type is None or re.search(r"char|short|8|16", spelt)
    limit = 2 if "bool" in spelt else 128 if is_narrow else 1 << 31
    lowest = -limit if of_type == "integer" and not is_narrow and limit > 2 else 0
    if of_type != "real" and lowest <= operand.value < limit:
        return replace(operand, type=of_type)
    return Expr(CONSTANT, operand.text, type=of_type)


def combine(left: Expr, op: str, right: Expr) -> Expr:
    result_type = _result_type(left, op, right)
    if left.value is not None and right.value is not None:
        try:
            value = int(_OPERATORS[op](left.value, right.value))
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
        is_loose = PRECEDENCE.get(operand.op, len(PRECEDENCE)) < PRECEDENCE[op] + slack
        return f"({operand.text})" if is_loose else operand.text

    return f"{side(left, 0)} {op} {side(right, op != '+')}"

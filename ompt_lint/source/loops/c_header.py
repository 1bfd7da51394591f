"""Matches the header of a `for` statement against canonical loop form."""

import re
from dataclasses import dataclass, field

from tree_sitter import Node

from ompt_lint.source.c.tree import declared_name, text_of, unparenthesized
from ompt_lint.source.loops import expressions as ex
from ompt_lint.source.loops.c_values import Values
from ompt_lint.source.loops.expressions import Expr
from ompt_lint.source.loops.tree import FlawKind

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!="}
_THIS = re.compile(r"^(?:\( )*(?:\* )?this(?: \))* (?:->|\.) ")
# The grammar takes the declarator of `int (*row)[4] = first` for an expression.
_POINTER_TO_ARRAY = re.compile(r"^\w+ \( \* (\w+) \) \[.*")
_UNKNOWN = Expr(ex.UNKNOWN, "?")


@dataclass
class Header:
    variable: str = "?"
    lower: Expr = ex.ZERO
    upper: Expr = ex.ZERO
    step: Expr = ex.ONE
    count: Expr = _UNKNOWN
    flaws: list[tuple[FlawKind, Node, str]] = field(default_factory=list)


class _NotCanonicalError(Exception):
    def __init__(self, node: Node, cause: str) -> None:
        self.node, self.cause = node, cause


def range_header(loop: Node, values: Values) -> Header:
    declarator, extent = loop.child_by_field_name("declarator"), loop.child_by_field_name("right")
    ranged = values.of(extent) if extent else _UNKNOWN
    count = Expr(ex.UNKNOWN, f"size({ranged.text})", (ranged,))
    name = text_of(declarator and declared_name(declarator)[0])
    return Header(name, upper=count, count=count)


def counted_header(loop: Node, values: Values) -> Header:
    header = Header()
    try:
        _read_start(loop, values, header)
        relation = _read_test(loop, values, header)
        update = _read_step(loop, values, header)
        _count(header, relation, update)
    except _NotCanonicalError as flaw:
        header.flaws.append(("form", flaw.node, flaw.cause))
    return header


def _read_start(loop: Node, values: Values, header: Header) -> None:
    start = loop.child_by_field_name("initializer")
    name = value = None
    if start and start.type == "declaration":
        declarators = start.children_by_field_name("declarator")
        if len(declarators) == 1:
            name = declared_name(declarators[0])[0]
            value = declarators[0].child_by_field_name("value")
            if declarators[0].type == "function_declarator":  # `T i(first)`
                value = declarators[0].child_by_field_name("parameters")
    elif start and _operator(start := unparenthesized(start)) == "=":
        name, value = _sides(start)
    if not name or not value or not re.fullmatch(r"[\w: ]+", _name(name)):
        raise _NotCanonicalError(start or loop, "it must start by setting exactly one variable")
    header.variable, header.lower = _name(name), values.of(value)
    if values.named(header.variable, loop.children[-1]).type == "real":
        raise _NotCanonicalError(name, f"'{header.variable}' is not an integer or an iterator")
    _refuse_own_variable(header, header.lower, value, "first value")


def _read_test(loop: Node, values: Values, header: Header) -> str:
    test = loop.child_by_field_name("condition")
    if test and (relation := _operator(test := unparenthesized(test))) in _MIRRORED:
        left, right = _sides(test)
        for own, bound, op in ((left, right, relation), (right, left, _MIRRORED[relation])):
            if _name(own) == header.variable:
                header.upper = values.of(bound)
                _refuse_own_variable(header, header.upper, bound, "bound")
                return op
    cause = f"its condition must compare '{header.variable}' with <, <=, >, >= or !="
    raise _NotCanonicalError(test or loop, cause)


def _read_step(loop: Node, values: Values, header: Header) -> Node:
    update = loop.child_by_field_name("update")
    step = None
    if update and (update := unparenthesized(update)).named_children:
        op = _operator(update)
        target, amount = _sides(update)
        if _name(target) != header.variable:
            pass
        elif op in ("++", "--"):
            step = ex.number(1 if op == "++" else -1)
        elif op in ("+=", "-="):
            step = values.of(amount) if op == "+=" else ex.negate(values.of(amount))
        elif op == "=":
            step = _added_to(header.variable, amount, values)
    if update is None or step is None:
        cause = f"its increment must add to or subtract from '{header.variable}'"
        raise _NotCanonicalError(update or loop, cause)
    _refuse_own_variable(header, step, update, "step")
    if step.type == "real":
        raise _NotCanonicalError(update, "its step is not an integer")
    header.step = step
    return update


def _added_to(variable: str, total: Node, values: Values) -> Expr | None:
    if _name(total) == variable:
        return ex.ZERO
    op = _operator(total)
    if total.type != "binary_expression" or op not in ("+", "-"):
        return None
    left, right = _sides(total)
    if (part := _added_to(variable, left, values)) is not None:
        return ex.combine(part, op, values.of(right))
    return values.of(left) if op == "+" and _name(right) == variable else None


def _count(header: Header, relation: str, update: Node) -> None:
    step = header.step.value
    rises = relation.startswith("<") or (relation == "!=" and (step is None or step >= 0))
    if step is not None and (step == 0 or (step > 0) != rises):
        change = "increase" if rises else "decrease"
        raise _NotCanonicalError(update, f"its increment must make '{header.variable}' {change}")
    if relation == "!=" and (step not in (None, 1, -1) or header.step.is_constant is False):
        header.flaws.append(("inequality-step", update, header.step.text))
    low, high = (header.lower, header.upper) if rises else (header.upper, header.lower)
    distance = ex.combine(ex.combine(high, "-", low), "+", ex.number(relation in ("<=", ">=")))
    header.count = ex.trip_count(distance, header.step if rises else ex.negate(header.step))


def _refuse_own_variable(header: Header, value: Expr, node: Node, part: str) -> None:
    if header.variable in value.names:
        raise _NotCanonicalError(node, f"its {part} depends on '{header.variable}' itself")


def _operator(node: Node) -> str:
    return text_of(node.child_by_field_name("operator"))


def _sides(node: Node) -> tuple[Node, Node]:
    return unparenthesized(node.named_children[0]), unparenthesized(node.named_children[-1])


def _name(node: Node) -> str:
    return _POINTER_TO_ARRAY.sub(r"\1", _THIS.sub("", text_of(node)))

"""Matches the header of a `for` statement against canonical loop form."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from tree_sitter import Node

from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.evaluator import Expr
from ompt_lint.source.c.expressions import Tokens, outermost, split_list, unwrapped
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.tree import declared_name, text_of
from ompt_lint.source.loops.c_values import Values
from ompt_lint.source.loops.tree import Loop, Place

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "!=": "!="}
_THIS = re.compile(r"^(?:\( )*(?:\* )?this(?: \))* (?:->|\.) ")
# The grammar takes the declarator of `int (*row)[4] = first` for an expression.
_POINTER_TO_ARRAY = re.compile(r"^\w+ \( \* (\w+) \) \[.*")


def loop_of(node: Node, values: Values, place: Callable[[Token], Place]) -> Loop:
    """A loop with no body yet. Its header is read up to the first flaw."""
    loop, field = Loop(place(values.token(node))), node.child_by_field_name
    value = partial(values.at, node.children[-1])
    if (declarator := field("declarator")) and (extent := field("right")):
        count = Expr(ev.UNKNOWN, f"size({values.of(extent).text})", (values.of(extent),))
        return Loop(loop.place, text_of(declared_name(declarator)[0]), upper=count, count=count)
    start, test, update = (
        unwrapped(values.tokens_of(field(part))) for part in ("initializer", "condition", "update")
    )

    def flawed(at: Tokens, cause: str) -> Loop:
        return loop.flawed(cause, place(at[0]) if at else None)

    variable, first = _setting(field("initializer"), values)
    if is_braced := spelling(first[:1]) == "{":
        first = first[1:-1]
    if not first or not re.fullmatch(r"[\w: ]+", name := _name(variable)):
        return flawed(start, "it must start by setting exactly one variable")
    loop = replace(loop, variable=name, lower=value(first))
    if is_braced:
        loop = loop.flawed("", place(first[0]), "braced-start")
    if values.named(name, node.children[-1]).type == "real":
        return flawed(variable, f"'{name}' is not an integer or an iterator")
    if name in loop.lower.names:
        return flawed(first, f"its first value depends on '{name}' itself")
    relation, bound = _comparison(name, test)
    if not bound:
        return flawed(test, f"its condition must compare '{name}' with <, <=, >, >= or !=")
    loop = replace(loop, upper=value(bound))
    if name in loop.upper.names:
        return flawed(unwrapped(bound), f"its bound depends on '{name}' itself")
    if not (step := _step(name, update, value)):
        return flawed(update, f"its increment must add to or subtract from '{name}'")
    if name in step.names:
        return flawed(update, f"its step depends on '{name}' itself")
    if step.type == "real":
        return flawed(update, "its step is not an integer")
    loop = replace(loop, step=step)
    rises = relation.startswith("<") or (relation == "!=" and (step.value or 0) >= 0)
    if step.value is not None and (step.value <= 0 if rises else step.value >= 0):
        return flawed(update, f"its increment must make '{name}' {'in' if rises else 'de'}crease")
    if relation == "!=" and (step.value not in (None, 1, -1) or step.is_constant is False):
        loop = loop.flawed(step.text, place(update[0]), "inequality-step")
    return loop.counted(rises, relation in ("<=", ">="))


def _setting(start: Node | None, values: Values) -> tuple[Tokens, Tokens]:
    """The one variable that is set, and its first value."""
    if not start or start.type != "declaration":
        operator, operands = _operation(values.tokens_of(start))
        return (operands[0], operands[1]) if operator == "=" else ((), ())
    declarator, *others = start.children_by_field_name("declarator")
    field = declarator.child_by_field_name
    value = field("value") or field("parameters")  # `T i(first)`
    return values.tokens_of(declared_name(declarator)[0]), values.tokens_of(
        None if others else value
    )


def _comparison(name: str, test: Tokens) -> tuple[str, Tokens]:
    """The relation, with the variable on its left, and the bound."""
    relation, sides = _operation(test)
    if relation in _MIRRORED and _name(sides[0]) == name:
        return relation, sides[1]
    if relation in _MIRRORED and _name(sides[1]) == name:
        return _MIRRORED[relation], sides[0]
    return "", ()


def _step(name: str, update: Tokens, value: Callable[[Tokens], Expr]) -> Expr | None:
    operator, operands = _operation(update)
    if operator not in ("++", "--", "+=", "-=", "=") or _name(operands[0]) != name:
        return None
    if operator == "=":
        return _added_to(name, operands[1], value)
    amount = value(operands[1]) if operands[1:] else ev.ONE
    return amount if operator[0] == "+" else ev.negate(amount)


def _added_to(name: str, total: Tokens, value: Callable[[Tokens], Expr]) -> Expr | None:
    if _name(total) == name:
        return ev.ZERO
    operator, operands = _operation(total)
    if operator not in ("+", "-") or len(operands) != 2:
        return None
    if part := _added_to(name, operands[0], value):
        return ev.combine(part, operator, value(operands[1]))
    return value(operands[0]) if operator == "+" and _name(operands[1]) == name else None


def _operation(tokens: Tokens) -> tuple[str, Sequence[Tokens]]:
    return outermost(tokens) if len(split_list(unwrapped(tokens))) == 1 else ("", [])


def _name(tokens: Tokens) -> str:
    return _POINTER_TO_ARRAY.sub(r"\1", _THIS.sub("", spelling(unwrapped(tokens))))

"""What an expression that stands for a function names."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.source.c.expressions import Tokens, split_list, unwrapped, without_casts
from ompt_lint.source.c.functions import Function, closing_angle, parameters
from ompt_lint.source.c.logic import ALWAYS, Condition, spelling
from ompt_lint.source.c.patterns import Match, matches
from ompt_lint.source.c.tokens import Token, split_at

NULLS = ("0", "NULL", "nullptr")
_MAX_ALIASES = 4


class Reference(Struct, frozen=True):
    """A function by name, a lambda, or with `is_slot` a member or array that holds one.

    `owner` is the class or namespace before the name, with its template arguments. `condition`
    holds in the builds that register it.
    """

    name: Token
    template_arguments: tuple[str, ...] = ()
    owner: str = ""
    owner_arguments: tuple[str, ...] = ()
    lambda_function: Function | None = None
    is_slot: bool = False
    condition: Condition = ALWAYS


def is_null(value: Tokens) -> bool:
    return spelling(without_casts(value)) in NULLS


def reference_in(
    value: Tokens, around: Tokens = (), declarations: Iterable[Tokens] = ()
) -> Reference | None:
    """`around` holds the bodies of lambdas, which a step leaves out."""
    value = without_casts(value)
    value = unwrapped(value[1:]) if value and value[0].text in ("&", "+") else value
    if not value or is_null(value):
        return None
    if value[0].text == "[":
        rest = list(dropwhile(lambda token: token is not value[0], around)) or value
        found = next(matches("[...] $...HEAD { $...BODY }", rest), None)
        return _lambda(found) if found else None
    before, name, arguments = _last_name(value)
    if name.kind != "name":
        return None
    if not before:
        return Reference(name, arguments)
    if before[-1].text in (".", "->"):
        return Reference(name, is_slot=True)
    before = before[:-1] if before[-1].text == "template" else before
    if len(before) < 2 or before[-1].text != "::":
        return None
    _, owner, owner_arguments = _last_name(before[:-1])
    meanings = dict(aliases(declarations))
    for _ in range(_MAX_ALIASES):
        if meaning := meanings.get(owner.text):
            _, owner, owner_arguments = _last_name(meaning)
    return Reference(name, arguments, owner.text, owner_arguments)


def _last_name(path: Tokens) -> tuple[Tokens, Token, tuple[str, ...]]:
    """Splits `a::b<c, d>` into what precedes b, b, and its template arguments."""
    angles = (i for i in range(1, len(path)) if closing_angle(path, i) == len(path) - 1)
    angle = next(angles, len(path))
    inside = list(path[angle + 1 : -1])
    if inside and path[-1].text == ">>":
        inside.append(replace(path[-1], text=">"))
    return path[: angle - 1], path[angle - 1], tuple(map(spelling, split_list(inside)))


def aliases(declarations: Iterable[Tokens]) -> Iterator[tuple[str, Tokens]]:
    for tokens in (each for each in declarations if len(each) > 2):
        if tokens[0].text == "typedef":
            yield tokens[-1].text, tokens[1:-1]
        elif tokens[0].text == "using" and len(split_at(tokens, "=")) == 2:
            yield tokens[1].text, tokens[3:]


def _lambda(found: Match) -> Reference:
    name = replace(found.tokens[0], text="the lambda")
    listed = next(matches("($...LIST)", found.bindings["HEAD"]), None)
    params = parameters(tuple(listed.bindings["LIST"])) if listed else ()
    body = tuple(found.bindings["BODY"])
    return Reference(name, lambda_function=Function(name, (), params, (), body, ()))

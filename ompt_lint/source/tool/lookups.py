"""Where a tool asks a lookup function for an entry point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ompt_lint.source.c.expressions import call_arguments
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.names import is_member
from ompt_lint.source.c.tokens import Token

_CAST_PUNCTUATION = frozenset({"(", ")", ">"})


@dataclass(frozen=True)
class Lookup:
    """`string` is the first literal of the name; `cast` the type that the result is given.

    Unless `is_certain`, only the callee's name suggests that this is OMPT's lookup function.
    """

    name: str
    string: Token
    cast: Token | None
    is_certain: bool
    callee: str


def lookups(flow: Flow) -> Iterator[Lookup]:
    params = flow.function.params
    typed = {p.name.text for p in params if p.name and "ompt_function_lookup_t" in spelling(p.type)}
    callees = typed | {word for word in flow.words if "lookup" in word.lower()}
    tokens = flow.function.body or ()
    for index, token in enumerate(tokens if callees else ()):
        if token.text not in callees:
            continue
        is_starred = (
            spelling([*tokens[max(index - 2, 0) : index], *tokens[index + 1 : index + 2]])
            == "( * )"
        )
        arguments = call_arguments(tokens, index + 1 + is_starred)
        if arguments and len(arguments) == 1 and (name := _literal(arguments[0])):
            cast = _cast_before(tokens, index - 2 * is_starred)
            is_typed = token.text in typed and not is_member(tokens, index)
            if is_typed or name.startswith("ompt_"):
                yield Lookup(name, arguments[0][0], cast, is_typed or cast is not None, token.text)
        elif token.text in typed and index > 1 and tokens[index - 1].text == "(":
            yield from _through_helper(tokens, index - 1)


def _through_helper(tokens: Sequence[Token], opening: int) -> Iterator[Lookup]:
    """For `helper<type>(lookup, "name")`."""
    arguments = call_arguments(tokens, opening) or []
    if len(arguments) == 2 and (name := _literal(arguments[1])).startswith("ompt_"):
        has_type = opening > 3 and spelling(tokens[opening - 3 : opening : 2]) == "< >"
        cast = tokens[opening - 2] if has_type else _cast_before(tokens, opening - 1)
        yield Lookup(name, arguments[1][0], cast, cast is not None, tokens[opening + 1].text)


def _literal(tokens: Sequence[Token]) -> str:
    is_string = {token.kind for token in tokens} == {"string"}
    return "".join(token.text[1:-1] for token in tokens) if is_string else ""


def _cast_before(tokens: Sequence[Token], callee: int) -> Token | None:
    before = callee - 1
    while before >= 0 and tokens[before].text in _CAST_PUNCTUATION:
        before -= 1
    is_cast = 0 <= before < callee - 1 and tokens[before].text.endswith("_t")
    return tokens[before] if is_cast else None

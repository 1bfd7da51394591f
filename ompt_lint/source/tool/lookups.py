"""Where a tool asks a lookup function for an entry point."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.names import is_member
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.calls import calls_in

_CAST_PUNCTUATION = frozenset({"(", ")", ">"})


class Lookup(Struct, frozen=True):
    """`string` is the first literal of the name; `cast` the type that the result is given.

    Unless `is_certain`, only the callee's name suggests that this is OMPT's lookup function.
    """

    name: str
    string: Token
    cast: Token | None
    is_certain: bool
    callee: str


def lookups(flow: Flow) -> Iterator[Lookup]:
    """Each `lookup("name")`, and each `helper<type>(lookup, "name")`."""
    params = flow.function.params
    typed = {p.name.text for p in params if p.name and "ompt_function_lookup_t" in spelling(p.type)}
    callees = typed | {word for word in flow.words if "lookup" in word.lower()}
    tokens = flow.function.body or ()
    for call in calls_in(tokens, None if typed else callees) if callees else ():
        *handed, last = call.arguments or [[]]
        callee = " , ".join(map(spelling, handed)) or call.name.text
        if (name := _literal(last)) and callee in (typed if handed else callees):
            types = [each[0] for each in call.template_arguments if len(each) == 1]
            cast = types[0] if types else _cast_before(tokens, call.start)
            is_typed = callee in typed and not handed and not is_member(tokens, call.start)
            if is_typed or name.startswith("ompt_"):
                yield Lookup(name, last[0], cast, is_typed or cast is not None, callee)


def _literal(tokens: Sequence[Token]) -> str:
    is_string = {token.kind for token in tokens} == {"string"}
    return "".join(token.text[1:-1] for token in tokens) if is_string else ""


def _cast_before(tokens: Sequence[Token], callee: int) -> Token | None:
    before = callee - 1
    while before >= 0 and tokens[before].text in _CAST_PUNCTUATION:
        before -= 1
    is_cast = 0 <= before < callee - 1 and tokens[before].text.endswith("_t")
    return tokens[before] if is_cast else None

"""Where a tool asks a lookup function for an entry point."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ompt_lint.source.logic import spelling
from ompt_lint.source.tokens import Token
from ompt_lint.source.values import Flow, call_arguments

_CAST_PUNCTUATION = frozenset({"(", ")", ">"})


@dataclass(frozen=True)
class Lookup:
    """`string` is the first literal of the name; `cast` the type that the result is given."""

    name: str
    string: Token
    cast: Token | None


def lookups(flow: Flow) -> Iterator[Lookup]:
    params = flow.function.params
    typed = {p.name.text for p in params if p.name and "ompt_function_lookup_t" in spelling(p.type)}
    callees = typed | {word for word in flow.words if "lookup" in word.lower()}
    tokens = flow.function.body or ()
    for index, token in enumerate(tokens if callees else ()):
        arguments = call_arguments(tokens, index + 1) if token.text in callees else None
        if arguments and len(arguments) == 1 and {t.kind for t in arguments[0]} == {"string"}:
            name = "".join(part.text[1:-1] for part in arguments[0])
            if token.text in typed or name.startswith("ompt_"):
                yield Lookup(name, arguments[0][0], _cast_before(tokens, index))


def _cast_before(tokens: Sequence[Token], callee: int) -> Token | None:
    before = callee - 1
    while before >= 0 and tokens[before].text in _CAST_PUNCTUATION:
        before -= 1
    is_cast = 0 <= before < callee - 1 and tokens[before].text.endswith("_t")
    return tokens[before] if is_cast else None

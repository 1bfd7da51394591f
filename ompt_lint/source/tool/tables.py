"""The events and functions behind a call that takes them from arrays, constants or traits."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.source.c.expressions import Tokens, outermost, split_list, without_casts
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.patterns import matches
from ompt_lint.source.tool.references import Reference, reference_in

_LIST_SIGN = re.compile(r"(\[ .*\] ?)?=?|:")
_CONSTANT = re.compile(r"\bconst(expr)?\b")


def rows_behind(
    scopes: Sequence[Tokens], event: Tokens, function: Tokens
) -> Iterator[tuple[Tokens, Tokens]]:
    """`scopes` are the code in which to look the names up, the innermost first."""
    event, function = without_casts(event), without_casts(function)
    if (reference := reference_in(function)) and reference.owner:
        yield from _traits(scopes[-1], spelling(event), reference)
    (events, index), (functions, same) = _cells(scopes, event), _cells(scopes, function)
    if not same:
        yield from ((each, function) for each in events)
    elif index == same and len(events) == len(functions):
        yield from zip(events, functions, strict=True)


def _cells(scopes: Sequence[Tokens], value: Tokens) -> tuple[Sequence[Tokens], str]:
    """What an array's element, a loop's variable or a constant can be; and the subscript."""
    operator, (name, *subscript) = outermost(value)
    index = "".join(map(spelling, subscript))
    for tokens in scopes if operator in ("[", "") and len(name) == 1 else ():
        for found in matches(f"{name[0].text} $...SIGN {{ $...CELLS }}", tokens):
            if _LIST_SIGN.fullmatch(found.text("SIGN")):
                return split_list(found.bindings["CELLS"]), index
        for found in matches(f"for (... {name[0].text} : $RANGE)", tokens):
            return _cells(scopes[1:], found.bindings["RANGE"])[0], index
        for found in matches(f"{name[0].text} = $VALUE;", tokens):
            if _CONSTANT.search(spelling(tokens[max(found.start - 3, 0) : found.start])):
                return [found.bindings["VALUE"]], index
    return [], index


def _traits(code: Tokens, event: str, function: Reference) -> Iterator[tuple[Tokens, Tokens]]:
    """For `set(E, Hook<E>::call)`, and for `set(T::event, T::call)`."""
    owner, _, constant = event.rpartition(" :: ")
    if function.owner_arguments == (event,):
        shape = f"{function.owner}<$EVENT> ... {{ $...BODY }}"
    elif function.owner == owner:
        shape = "$CLASS ... { $...BODY }"
    else:
        return
    for trait in (each for key in ("struct", "class") for each in matches(f"{key} {shape}", code)):
        body, member = trait.bindings["BODY"], function.name.text
        keys = [
            each
            for each in (trait, *matches(f"{constant} = $EVENT;", body))
            if "EVENT" in each.bindings
        ]
        values = [each.bindings["VALUE"] for each in matches(f"{member} = $...VALUE;", body)]
        values += [each.tokens[:1] for each in matches(f"{member}(...)", body)]
        if keys and values:
            yield keys[0].bindings["EVENT"], values[0]

"""The events and functions behind a call that takes them from arrays, constants or traits."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ompt_lint.source.c.expressions import Tokens, operand_at, outermost, split_list, without_casts
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.variants import Variant
from ompt_lint.source.calls import Call
from ompt_lint.source.tool.references import Reference, reference_in

_LIST_SIGN = re.compile(r"(\[ .*\] ?)?=?|:")
Row = tuple[Tokens, Tokens]


def rows_behind(call: Call, flow: Flow, step: Step, file: Variant) -> Iterator[Row]:
    """For a call of ompt_set_callback."""
    event, function = map(without_casts, (*call.template_arguments, *call.arguments))
    if (reference := reference_in(function)) and reference.owner:
        yield from _traits(file.tokens, spelling(event), reference)
    before = list(takewhile(lambda token: token is not call.name, flow.function.body or ()))
    scopes = [*(declaration.tokens for declaration in file.declarations), before]
    events, index = _cells(scopes, event)
    functions, same = _cells(scopes if events else (), function)
    # Several events share a function only if nothing chooses it by the event.
    tested = {t.text for fork in step.route if fork.kind in ("if", "switch") for t in fork.test}
    is_chosen = not tested.isdisjoint(token.text for token in event if token.kind == "name")
    is_fixed = reference and not reference.is_slot and reference.name.text not in flow.locals
    if not same and (len(events) == 1 or (is_fixed and not is_chosen)):
        yield from ((each, function) for each in events)
    elif same and index == same and len(events) == len(functions):
        yield from zip(events, functions, strict=True)


def _cells(scopes: Sequence[Tokens], value: Tokens) -> tuple[Sequence[Tokens], str]:
    """What an array's element, a loop's variable or a constant can be; and the subscript."""
    operator, (operand, *subscript) = outermost(value)
    name, index = spelling(operand), "".join(map(spelling, subscript))
    shapes = (f"{name} $...SIGN {{ $...CELLS }}", f"for (... {name} : $RANGE)", f"{name} = $VALUE")
    naming = (each for each in reversed(scopes) if any(token.text == name for token in each))
    for tokens in naming if operator in ("[", "") and name.isidentifier() else ():
        found = (each for shape in shapes for each in matches(shape, tokens))
        for each in sorted(found, key=lambda match: match.start, reverse=True):
            if "SIGN" in each.bindings and _LIST_SIGN.fullmatch(each.text("SIGN")):
                return list(filter(None, split_list(each.bindings["CELLS"]))), index
            if "RANGE" in each.bindings:
                earlier = [*scopes[:-1], tokens[: each.start]]
                return _cells(earlier, each.bindings["RANGE"])[0], index
            if "VALUE" in each.bindings:
                is_constant = "const" in spelling(tokens[max(each.start - 3, 0) : each.start])
                return [operand_at(tokens, each.start + 2)] if is_constant else [], index
    return [], index


def _traits(code: Tokens, event: str, function: Reference) -> Iterator[Row]:
    """For `set(E, Hook<E>::call)`, and for `set(T::event, T::call)`."""
    owner, _, constant = event.rpartition(" :: ")
    if function.owner_arguments == (event,) and not owner:
        shape = f"{function.owner}<$EVENT> ... {{ $...BODY }}"
    elif function.owner == owner:
        shape = "$CLASS ... { $...BODY }"
    else:
        return
    for trait in (each for key in ("struct", "class") for each in matches(f"{key} {shape}", code)):
        body, member = trait.bindings["BODY"], function.name.text
        keys = list(matches(f"{constant} = $EVENT;", body)) if owner else [trait]
        values = [each.bindings["VALUE"] for each in matches(f"{member} = $...VALUE;", body)]
        values += [each.tokens[:1] for each in matches(f"{member}(...) ... {{ ... }}", body)]
        if keys:  # The class itself stands for a member that it does not define, and gets a note.
            yield keys[0].bindings["EVENT"], values[0] if values else trait.tokens[:2]

"""A value must stand for what its receiver takes it for. The types do not tell."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ompt_lint.checks.emit.context import RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.logic import NULLS, spelling
from ompt_lint.source.c.places import Place, assignments
from ompt_lint.source.c.preprocess.macros import Expanded
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import Token, closing_index
from ompt_lint.source.emit.roles import (
    RETURN_ADDRESS,
    role_in_event,
    role_named,
    role_of,
    role_of_parameter,
)
from ompt_lint.source.emit.sites import Emitter
from ompt_lint.source.file import mentions_ompt

_OUTLIVE_A_CALL = (RETURN_ADDRESS, "wait id")


class Transfer(NamedTuple):
    """A value on its way to a `receiver` that has a role."""

    value: Sequence[Token]
    step: Step
    receiver: str
    role: str | None
    is_for_event: bool = False


@check("emit/roles-match")
def roles_match(context: RuntimeContext) -> Hits:
    roles = context.meanings["roles"]
    for function in (*context.unit.functions, *context.unit.macro_bodies):
        for value, step, receiver, wanted, is_for_event in _transfers(context, function):
            if not wanted:
                continue
            expected = roles[wanted]["is"]
            must_last = is_for_event and wanted in _OUTLIVE_A_CALL
            if must_last and (own := _own_pointer_addressed(function, value)):
                found = f"the address of the variable {own.text}"
                yield context.hit(own, receiver=receiver, expected=expected, found=found)
            for place in function.places.of(value, step):
                role = (role_in_event if is_for_event else role_of)(context.profile, place)
                is_wrong = role and wanted not in (role, *roles[role].get("also", ()))
                if is_wrong and not _is_judged_elsewhere(function, place, step):
                    found = roles[role]["is"]
                    yield context.hit(
                        place.token, receiver=receiver, expected=expected, found=found
                    )


def _own_pointer_addressed(function: Emitter, value: Sequence[Token]) -> Token | None:
    """The p of `&p`, if that is a pointer among the function's variables."""
    bare = without_casts(value)
    if len(bare) != 2 or bare[0].text != "&":
        return None
    types = {p.name.text: p.type for p in function.function.params if p.name} | function.locals
    declared = [token.text for token in types.get(bare[1].text, ())]
    return bare[1] if declared[-1:] == ["*"] and "static" not in declared else None


def _is_judged_elsewhere(function: Emitter, place: Place, step: Step) -> bool:
    """What a macro's body decides alone is reported at its definition, and its parameters not."""
    if function.is_macro:
        return len(place.parts) == 1 and place.name in function.params
    return all(isinstance(t, Expanded) and t in step.tokens for t in (step.tokens[0], place.token))


def _transfers(context: RuntimeContext, function: Emitter) -> Iterator[Transfer]:
    profile = context.profile
    for emission in (each for each in context.emissions(function) if not each.site.helper):
        for param, argument in emission.bound:
            receiver = f"{param.name} of {emission.event.name}"
            role = role_of_parameter(param.name)
            yield Transfer(argument.tokens, emission.site.step, receiver, role, is_for_event=True)
    yield from _subscripts(function)
    if not (named := function.words & context.facts(_named)):
        return
    for step in function.steps_with(named):
        for target, value, _ in assignments(step):
            for place in function.places.of(target, step)[:1]:
                receiver = (
                    place.parts[-2] if place.name == "ptr" and place.parts[1:] else place.name
                )
                yield Transfer(value, step, receiver, role_of(profile, place))
    takers = context.facts(_takers)
    for step, call in function.calls(takers.keys()):
        if len(params := takers[call.name.text]) == len(call.arguments):
            for name, value in zip(params, call.arguments, strict=True):
                yield Transfer(
                    value, step, f"{name} of {call.name.text}", role_named(profile, name)
                )
    own = role_named(profile, function.name)
    for step in function.body.steps if own or function.is_macro else ():
        if step.returns or (function.is_macro and len(function.body.steps) == 1):
            yield Transfer(step.tokens[step.returns :], step, f"the caller of {function.name}", own)
    # Whoever uses a macro knows the variables that it declares only by their names.
    for variable in function.locals if function.is_macro and not function.sites else ():
        for write in function.writes.get(variable, ()):
            yield Transfer(write.value, write.step, variable, role_named(profile, variable))


def _subscripts(function: Emitter) -> Iterator[Transfer]:
    """In the statements that are about OMPT."""
    arrays = function.profile.indexed_by
    for step in function.steps_with(arrays.keys()):
        tokens = step.tokens if mentions_ompt(spelling(step.tokens)) else ()
        for index, (name, bracket) in enumerate(pairwise(tokens), 1):
            if name.text in arrays and bracket.text == "[":
                value = tokens[index + 1 : closing_index(tokens, index)]
                receiver = f"the index of {name.text}"
                yield Transfer(value, step, receiver, arrays[name.text], is_for_event=True)


def _named(context: RuntimeContext) -> set[str]:
    """The file's words that have a role."""
    pattern = "|".join([*context.profile.strict_roles, "(enter|exit)_frame"])
    return {*context.unit.matching(pattern), *context.profile.code_addresses}


def _takers(context: RuntimeContext) -> dict[str, list[str]]:
    """The file's functions that have a parameter with a role, and only one list of parameters."""
    lists: dict[str, set[tuple[str, ...]]] = {}
    for function in context.unit.fully_built:
        lists.setdefault(function.name, set()).add(tuple(function.params))
    unique = {name: list(params.pop()) for name, params in lists.items() if len(params) == 1}
    return {
        n: each for n, each in unique.items() if any(role_named(context.profile, p) for p in each)
    }


@check("emit/names-the-right-task")
def names_the_right_task(context: RuntimeContext) -> Hits:
    for emission in context.own_emissions:
        function, event = emission.function, emission.event
        places = {
            param.name: function.places.of(argument.tokens, emission.site.step)
            for param, argument in emission.bound
            if role_of_parameter(param.name) in ("task", "region", "frames")
        }
        tokens = {param.name: argument.tokens for param, argument in emission.bound}
        for one, other in context.meanings["of_different_tasks"]:
            owners = [
                {place.parts[:-1] or place.parts for place in places.get(n, ())}
                for n in (one, other)
            ]
            is_named = all(spelling(tokens.get(name, ())) not in NULLS for name in (one, other))
            is_same = owners[0] == owners[1] and len(owners[0]) == 1
            if (
                is_named
                and is_same
                and (_is_exact(*owners[0]) or _same_start(tokens[one], tokens[other]))
            ):
                fault = f"{one} and {other} belong to the same task"
                yield context.hit(tokens[one][0], event.signature, event=event, fault=fault)
                break
        for name in places if event.name in context.meanings["about_the_current_task"] else ():
            if places[name] and all(_is_of_ancestor(context, place) for place in places[name]):
                fault = f"{name} belongs to an ancestor, not to the current task"
                yield context.hit(tokens[name][0], event.signature, event=event, fault=fault)


def _is_exact(parts: tuple[str, ...]) -> bool:
    """Two elements of one array have equal parts, and so have two values that we cannot name."""
    return bool(parts) and "?" not in parts and "[]" not in parts


def _same_start(one: Sequence[Token], other: Sequence[Token]) -> bool:
    """Whether both are written alike up to their last member."""
    starts = [spelling(each).rpartition(" . ")[0] for each in (one, other)]
    return bool(starts[0]) and starts[0] == starts[1]


def _is_of_ancestor(context: RuntimeContext, place: Place) -> bool:
    return any(re.fullmatch(context.profile.ancestors, part) for part in place.parts)

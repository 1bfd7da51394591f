"""Writes to a local copy of the runtime's state, by the runtime or by a tool, go nowhere."""

import re
from collections.abc import Iterator, Sequence

from ompt_lint.checks.emit.context import Emission, RuntimeContext
from ompt_lint.checks.registry import Hits, check
from ompt_lint.source.c.expressions import without_casts
from ompt_lint.source.c.flow import Write
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.names import is_declarator, is_member
from ompt_lint.source.c.places import assignments
from ompt_lint.source.c.steps import exclusive
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.emit.roles import role_of, role_of_parameter
from ompt_lint.source.emit.sites import Emitter


@check("emit/no-write-to-copy")
def no_write_to_copy(context: RuntimeContext) -> Hits:
    records = context.profile.records
    objects = re.compile("|".join(records.values()))
    for function in context.unit.functions if records else ():
        suspects = function.words.intersection(records) or (
            "auto" in function.words and function.matching(objects.pattern)
        )
        for variable in function.locals if suspects else ():
            for copy in _copies(function, variable, {*records, "auto"}):
                places = function.places.of(copy.value, copy.step)
                is_ours = any(objects.fullmatch(place.name) for place in places)
                if is_ours and (lost := next(_lost_writes(function, copy), None)):
                    yield context.hit(lost)
                    break


def _copies(function: Emitter, variable: str, types: set[str]) -> Iterator[Write]:
    """The writes that give a variable of one of these types a whole value."""
    before = [token.text for token in function.locals[variable] if token.text != "const"]
    for write in function.writes.get(variable, ()) if before and before[-1] in types else ():
        value = without_casts(write.value)
        is_pointer = (
            before[-1] == "auto" and bool(value) and value[0].text != "*" and value[-1].text == ")"
        )
        if value and not write.member and value[0].text != "&" and not is_pointer:
            yield write


def _lost_writes(function: Emitter, copy: Write) -> Iterator[Token]:
    """Writes to its members, unless the copy or that member is read afterwards."""
    steps = function.steps_with({copy.variable})
    stores = [
        (target, step)
        for step in steps
        for target, _, _ in assignments(step)
        if spelling(target[:2]) == f"{copy.variable} ." and step.number > copy.step.number
    ]
    written = {target[0] for target, _ in stores}
    for target, store in stores:
        is_in_loop = any(fork.kind in ("for", "while") for fork in store.route)
        reads = (
            spelling(step.tokens[index + 1 : index + 3])
            for step in steps
            if is_in_loop or (step.number > store.number and not exclusive(step.route, store.route))
            for index, token in enumerate(step.tokens)
            if token.text == copy.variable and token not in written
            if not (is_member(step.tokens, index) or is_declarator(step.tokens, index))
        )
        is_used = (
            each == spelling(target[1:3]) or not each.startswith((".", "= ")) for each in reads
        )
        if not any(is_used) and not function.escapes(copy.variable):
            yield target[0]


@check("emit/tool-gets-no-copy")
def tool_gets_no_copy(context: RuntimeContext) -> Hits:
    roles, reported = context.meanings["roles"], set()
    for emission in context.own_emissions:
        function, step = emission.function, emission.site.step
        for param, argument in emission.bound:
            role = role_of_parameter(param.name)
            if (
                not role
                or not roles[role].get("is_the_tools")
                or _is_last_use(context, emission, param.name)
            ):
                continue
            for variable in filter(
                None, (_addressed(source.tokens) for source in argument.sources)
            ):
                copies = (
                    _copies(function, variable, {"ompt_data_t"})
                    if variable in function.locals
                    else ()
                )
                for copy in (each for each in copies if each in function.reaching(variable, step)):
                    places = function.places.of(copy.value, copy.step)
                    is_copy = any(role_of(context.profile, place) == role for place in places)
                    key = function.name, variable
                    if is_copy and key not in reported and not _is_stored_back(function, copy):
                        reported.add(key)
                        name = next(token for token in copy.step.tokens if token.text == variable)
                        yield context.hit(name, data=roles[role]["is"], event=emission.event)


def _is_last_use(context: RuntimeContext, emission: Emission, parameter: str) -> bool:
    is_begin = any(n.text == "ompt_scope_begin" for a in emission.site.arguments for n in a.names)
    return (
        parameter in context.meanings["last_events"].get(emission.event.name, ()) and not is_begin
    )


def _addressed(tokens: Sequence[Token]) -> str | None:
    """The x of `&x` or `&(x)`."""
    operand = without_casts(tokens[1:]) if tokens and tokens[0].text == "&" else ()
    return operand[0].text if len(operand) == 1 else None


def _is_stored_back(function: Emitter, copy: Write) -> bool:
    """Or handed to code that may do that: any later use outside a callback's arguments."""
    sites = {site.step.number for site in function.sites}
    own = {write.step.number for write in function.writes[copy.variable]}
    later = (step.number for step in function.steps_with({copy.variable}))
    return any(number > copy.step.number and number not in sites | own for number in later)

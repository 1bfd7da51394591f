"""Where a tool hands one of its functions to the runtime."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from pathlib import Path

from ompt_lint.source.functions import Function, closing_angle, parameters
from ompt_lint.source.logic import spelling, unwrapped
from ompt_lint.source.steps import Step
from ompt_lint.source.tokens import Token, closing_index, split_at
from ompt_lint.source.tool.program import Program
from ompt_lint.source.values import Flow, call_arguments, leading_cast, split_list, without_casts
from ompt_lint.source.workspace import Flags, Workspace

_EVENT_PREFIXES = ("ompt_callback_", "ompx_callback_")
_RESULT = "ompt_start_tool_result_t"
LIFECYCLE = {"initialize": "ompt_initialize_t", "finalize": "ompt_finalize_t"}


@dataclass(frozen=True)
class Registration:
    """`role` is an event, or a key of LIFECYCLE. `call` is set for a call, not a table's row."""

    role: str
    name: Token
    template_arguments: tuple[str, ...] = ()
    lambda_function: Function | None = None
    call: tuple[Flow, Step] | None = None


@dataclass(frozen=True)
class Registry:
    """`setters` name ompt_set_callback itself; `wrappers` are the functions that call it."""

    registrations: tuple[Registration, ...]
    setters: frozenset[str]
    wrappers: frozenset[str]


def registry_of(workspace: Workspace, path: Path, flags: Flags) -> Registry:
    program = workspace.memo(Program, path, flags)
    visible = [program, *included_programs(workspace, program, flags)]
    setters = frozenset(name for part in visible for name in _setters(part))
    functions = [flow for part in visible for flow in part.functions]
    wrappers = {flow.name for flow in functions if flow.words & setters}
    wrappers |= {flow.name for flow in functions if flow.words & wrappers}
    wrappers |= {
        name
        for flow in functions
        if flow.words & setters
        for name, writes in flow.writes.items()
        if spelling(writes[0].value[:1]) == "["
    }
    callees = setters | wrappers
    found = [item for tokens in program.declarations for item in _in(tokens, callees, None)]
    for flow in program.functions:
        if any(word.startswith((*_EVENT_PREFIXES, _RESULT, *LIFECYCLE)) for word in flow.words):
            for step in flow.body.steps:
                found += _in(step.tokens, callees, (flow, step))
                found += _assigned_to_result(flow, step, visible)
    found = [_with_global_lambda(item, program) for item in found]
    found += _unmentioned_initializers(program, {item.name.text for item in found})
    return Registry(tuple(found), setters, frozenset(wrappers))


def _assigned_to_result(flow: Flow, step: Step, visible: list[Program]) -> Iterator[Registration]:
    """For `result.initialize = f`; other structs have members of these names too."""
    tokens = step.tokens
    for index in (i for i, token in enumerate(tokens) if token.text == "=" and i > 2):
        variable, access, role = (token.text for token in tokens[index - 3 : index])
        if role not in LIFECYCLE or access not in (".", "->") or _in_braces(tokens, index):
            continue
        heads = [flow.function.prefix, *(param.type for param in flow.function.params)]
        heads += [d for part in visible for d in part.declarations if variable in spelling(d)]
        if _RESULT in flow.words or any(_RESULT in spelling(head) for head in heads):
            values = split_list(tokens[index + 1 :])[:1]
            yield from filter(None, (_naming(role, value) for value in values))


def _with_global_lambda(item: Registration, program: Program) -> Registration:
    for tokens in program.declarations:
        target, *value = split_at(tokens, "=")
        if value and spelling(target[-1:]) == item.name.text:
            held = _naming(item.role, tokens[len(target) + 1 :])
            if held and held.lambda_function:
                return replace(item, lambda_function=held.lambda_function)
    return item


def _unmentioned_initializers(program: Program, registered: set[str]) -> Iterator[Registration]:
    """A function with an initializer's parameters that nothing here calls can only be one."""
    for flow in program.functions:
        types = [spelling(param.type) for param in flow.function.params]
        if types == ["ompt_function_lookup_t", "int", "ompt_data_t *"] and not (
            flow.name in registered or any(flow.name in other.words for other in program.functions)
        ):
            yield Registration("initialize", flow.function.name)


def registered_names(workspace: Workspace, path: Path, flags: Flags) -> list[tuple[str, str]]:
    """The role and name of each function that the file registers and does not itself define."""
    program = workspace.memo(Program, path, flags)
    defined = {flow.name for flow in program.functions if flow.function.body is not None}
    registrations = workspace.memo(registry_of, path, flags).registrations
    return [(item.role, item.name.text) for item in registrations if item.name.text not in defined]


def included_programs(workspace: Workspace, program: Program, flags: Flags) -> list[Program]:
    headers = (file for file in program.headers if "ompt_" in file.text or "typedef" in file.text)
    return [workspace.memo(Program, file.path, flags) for file in headers]


def _setters(program: Program) -> Iterator[str]:
    yield "ompt_set_callback"
    bodies = (flow.function.body or () for flow in program.functions)
    for tokens in (*program.declarations, *bodies):
        for index, token in enumerate(tokens[:-1]):
            if token.text == "ompt_set_callback_t" and tokens[index + 1].kind == "name":
                yield tokens[index + 1].text
            elif token.text == '"ompt_set_callback"':
                start = next(
                    (i for i in range(index, 0, -1) if tokens[i].text in ("=", ";", "{")), 0
                )
                if tokens[start].text == "=":
                    yield tokens[start - 1].text
    for flow in program.functions:
        typed = (p for p in flow.function.params if spelling(p.type) == "ompt_set_callback_t")
        yield from (param.name.text for param in typed if param.name)


def _in(
    tokens: Sequence[Token], callees: Container[str], place: tuple[Flow, Step] | None
) -> Iterator[Registration]:
    has_cast = any(token.text == "ompt_callback_t" for token in tokens)
    for index, token in enumerate(tokens):
        if token.text in callees:
            yield from _paired(_call_operands(tokens, index), place, is_call=True)
        elif token.text == "(" and index and tokens[index - 1].text not in callees:
            # Whatever takes an event and a function cast to a callback passes them on.
            operands = call_arguments(tokens, index) if has_cast else None
            if operands and any(map(_is_cast_to_callback, operands)):
                yield from _paired(operands, place, is_call=True)
        elif token.text == "{" and (end := closing_index(tokens, index)):
            cells = [
                split_at(cell, "=")[-1] for cell in split_list(tokens[index + 1 : end]) if cell
            ]
            if any(part.text == "ompt_callback_t" for cell in cells for part in cell):
                yield from _paired(cells, place, is_call=False)
            elif not _in_braces(tokens, index) and _RESULT in spelling(tokens[:index]):
                yield from _lifecycle(split_list(tokens[index + 1 : end]))
        elif token.text == "=" and index > 1:
            value = split_list(tokens[index + 1 :])[:1]
            if tokens[index - 1].text == "]" and "ompt_callback_t" in spelling(tokens[index:]):
                yield from _paired([[tokens[index - 2]], *value], place, is_call=False)


def _is_cast_to_callback(operand: Sequence[Token]) -> bool:
    cast = leading_cast(unwrapped(operand))
    return cast is not None and spelling(cast[0]) == "ompt_callback_t"


def _in_braces(tokens: Sequence[Token], index: int) -> bool:
    return any(token.text == "{" for token in tokens[:index])


def _call_operands(tokens: Sequence[Token], callee: int) -> list[list[Token]]:
    """A call's template arguments, then its arguments."""
    angle = closing_angle(tokens, callee + 1) or callee
    is_call = spelling(tokens[angle + 1 : angle + 2]) == "("
    end = closing_index(tokens, angle + 1) if is_call else None
    if not end:
        return []
    return [*split_list(tokens[callee + 2 : angle]), *split_list(tokens[angle + 2 : end])]


def _paired(
    operands: list[list[Token]], place: tuple[Flow, Step] | None, is_call: bool
) -> Iterator[Registration]:
    def values(operand: Sequence[Token]) -> list[Sequence[Token]]:
        if not place:
            return [without_casts(operand)]
        return [source.tokens for source in place[0].sources(operand, place[1])]

    roles = [" or ".join(map(spelling, values(operand))) for operand in operands]
    events = [role for role in roles if role.isidentifier() and _is_event(role)]
    if len(events) != 1:
        return
    others = [operand for operand, role in zip(operands, roles, strict=True) if role != events[0]]
    for operand in list(filter(_is_cast_to_callback, others)) or others:
        for value in values(operand):
            if item := _naming(events[0], value, place if is_call else None):
                yield item


def _is_event(name: str) -> bool:
    return name.startswith(_EVENT_PREFIXES) and not name.endswith("_t")


def _lifecycle(cells: list[list[Token]]) -> Iterator[Registration]:
    for position, cell in zip(LIFECYCLE, filter(None, cells), strict=False):
        is_designated = cell[0].text == "." and len(cell) > 3
        role, value = (cell[1].text, cell[3:]) if is_designated else (position, cell)
        if role in LIFECYCLE and (item := _naming(role, value)):
            yield item


def _naming(
    role: str, value: Sequence[Token], call: tuple[Flow, Step] | None = None
) -> Registration | None:
    """For `&f`, `Class::f<T>` or a lambda."""
    value = without_casts(value)
    value = unwrapped(value[1:]) if value and value[0].text in ("&", "+") else value
    if not value:
        return None
    if value[0].text == "[" and (captures := closing_index(value, 0)):
        has_params = spelling(value[captures + 1 : captures + 2]) == "("
        end = closing_index(value, captures + 1) if has_params else None
        params = parameters(value[captures + 2 : end]) if end else ()
        name = value[0]._replace(text="the lambda")
        body = _lambda_body(value[0], call[0].function.body or () if call else value)
        return Registration(role, name, (), Function(name, (), params, (), body, ()), call)
    angles = (i for i in range(1, len(value)) if closing_angle(value, i) == len(value) - 1)
    angle = next(angles, len(value))
    name = value[angle - 1]
    is_path = angle == 1 or value[angle - 2].text == "::"
    if name.kind != "name" or not is_path or name.text in ("NULL", "nullptr"):
        return None
    return Registration(
        role, name, tuple(map(spelling, split_list(value[angle + 1 : -1]))), None, call
    )


def _lambda_body(start: Token, around: Sequence[Token]) -> tuple[Token, ...] | None:
    """A step leaves out the bodies of its lambdas, so it is taken from the tokens around it."""
    rest = list(dropwhile(lambda token: token is not start, around))
    opening = next((index for index, token in enumerate(rest) if token.text == "{"), None)
    end = opening and closing_index(rest, opening)
    return tuple(rest[opening + 1 : end]) if opening and end else None

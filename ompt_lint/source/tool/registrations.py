"""Where a tool hands one of its functions to the runtime."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ompt_lint.source.functions import Function, closing_angle, parameters
from ompt_lint.source.logic import spelling, unwrapped
from ompt_lint.source.steps import Step
from ompt_lint.source.tokens import Token, closing_index, split_at
from ompt_lint.source.tool.program import Program
from ompt_lint.source.values import Flow, split_list, without_casts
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
    callees = setters | wrappers
    found = [item for tokens in program.declarations for item in _in(tokens, callees, None)]
    for flow in program.functions:
        if any(word.startswith((*_EVENT_PREFIXES, _RESULT, *LIFECYCLE)) for word in flow.words):
            for step in flow.body.steps:
                found += _in(step.tokens, callees, (flow, step))
    return Registry(tuple(found), setters, frozenset(wrappers))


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
    for index, token in enumerate(tokens):
        if token.text in callees:
            yield from _paired(_call_operands(tokens, index), place, is_call=True)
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
            elif value and tokens[index - 2].text in (".", "->") and not _in_braces(tokens, index):
                role = tokens[index - 1].text
                if role in LIFECYCLE and (item := _naming(role, value[0])):
                    yield item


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
    bare = [without_casts(operand) for operand in operands]
    events = [value for value in bare if len(value) == 1 and _is_event(value[0].text)]
    if len(events) != 1:
        return
    for value in (value for value in bare if value is not events[0]):
        sources = (
            [source.tokens for source in place[0].sources(value, place[1])] if place else [value]
        )
        for source in sources:
            if item := _naming(events[0][0].text, source, place if is_call else None):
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
        return Registration(role, name, (), Function(name, (), params, (), None, ()), call)
    angles = (i for i in range(1, len(value)) if closing_angle(value, i) == len(value) - 1)
    angle = next(angles, len(value))
    name = value[angle - 1]
    is_path = angle == 1 or value[angle - 2].text == "::"
    if name.kind != "name" or not is_path or name.text in ("NULL", "nullptr"):
        return None
    return Registration(
        role, name, tuple(map(spelling, split_list(value[angle + 1 : -1]))), None, call
    )

"""Where a tool hands one of its functions to the runtime."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from ompt_lint.source.c.expressions import (
    Tokens,
    leading_cast,
    operand_at,
    outermost,
    split_list,
    unwrapped,
    without_casts,
)
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import Condition, Formula, conjunction, spelling
from ompt_lint.source.c.names import is_declarator
from ompt_lint.source.c.steps import Step
from ompt_lint.source.c.tokens import Token, closing_index, code_tokens, split_at
from ompt_lint.source.calls import Call, calls_in
from ompt_lint.source.tool.program import Program, Project
from ompt_lint.source.tool.references import NULLS, Reference, is_null, reference_in
from ompt_lint.source.tool.setters import (
    EVENTS,
    SETTER,
    forwarders_among,
    lambda_holders,
    setters_in,
    wrappers_among,
)
from ompt_lint.source.tool.tables import rows_behind
from ompt_lint.source.workspace import Flags, Workspace

_EVENT_PREFIXES = ("ompt_callback_", "ompx_callback_")
_RESULT = "ompt_start_tool_result_t"
_LIMIT = re.compile(r"(U?INT\w*|SIZE)_MAX")
LIFECYCLE = {"initialize": "ompt_initialize_t", "finalize": "ompt_finalize_t"}
_SIGNS = (*_EVENT_PREFIXES, _RESULT, *LIFECYCLE)
Form = Literal["call", "row", "pair"]
Place = tuple[Flow, Step]
Operands = Sequence[Tokens]


class Registration(Struct, frozen=True):
    """`role` is an event, or a key of LIFECYCLE. Without `function`, `token` starts its value.

    A row is an entry of a table. A pair only sets an event beside a name, and is a registration
    if that name is a function and some call takes its event from a table.
    """

    role: str
    token: Token
    function: Reference | None
    form: Form = "row"
    place: Place | None = None


class Registry(Struct):
    """`setters` name ompt_set_callback itself; `wrappers` are the functions that call it.

    `open_calls` are calls of a setter whose event is known only when the tool runs. `handed` are
    the names of functions where they are cast to a callback or passed to a wrapper.
    """

    setters: frozenset[str]
    wrappers: frozenset[str]
    registrations: list[Registration] = field(default_factory=list)
    open_calls: list[Token] = field(default_factory=list)
    handed: list[Token] = field(default_factory=list)


def registry_of(workspace: Workspace, path: Path, flags: Flags) -> Registry:
    program = workspace.memo(Program, path, flags)
    visible = Project(workspace, flags).visible(program, "ompt_set_callback", EVENTS, _RESULT)
    setters = frozenset(name for part in visible for name in setters_in(part))
    wrappers = wrappers_among([flow for part in visible for flow in part.functions], setters)
    reader = _Reader(Registry(setters, wrappers), visible)
    for tokens in program.declarations:
        reader.read(tokens, None)
    for flow in (each for each in program.functions if each.function.body is None):
        reader.read_constructor(flow)
    for flow in program.definitions:
        if flow.words & {*setters, *wrappers} or any(w.startswith(_SIGNS) for w in flow.words):
            for step in flow.body.steps:
                reader.read(step.tokens, (flow, step))
    reader.add_unmentioned_initializers()
    reader.add_unexpanded_registrations()
    return reader.registry


def has_initializer_parameters(flow: Flow) -> bool:
    types = [spelling(param.type) for param in flow.function.params]
    return types == ["ompt_function_lookup_t", "int", "ompt_data_t *"]


def _only_casts(flow: Flow) -> bool:
    """Whether it returns its one parameter, as another type."""
    body = flow.function.body or ()
    is_return = len(flow.params) == 1 and spelling(body[:1]) == "return"
    return is_return and spelling(without_casts(body[1:-1])) == flow.params[0]


class _Reader:
    def __init__(self, registry: Registry, visible: Sequence[Program]) -> None:
        self.registry = registry
        self._visible = visible
        self._program = visible[0]
        self._callees = registry.setters | registry.wrappers
        self._converters = {f.name for part in visible for f in part.definitions if _only_casts(f)}
        self._converters.add("std :: addressof")
        flows = [flow for part in visible for flow in part.functions]
        self._forwarders = forwarders_among(flows, registry.setters)

    def read(self, tokens: Tokens, place: Place | None) -> None:
        has_event = any(_is_event(token.text) for token in tokens)
        calls = {each.end: each for each in calls_in(tokens, None if has_event else self._callees)}
        for call in calls.values():
            self._call(call, place, is_declarator(tokens, call.start))
        for index, token in enumerate(tokens):
            if token.text == "(" and has_event and index and tokens[index - 1].text in (")", "]"):
                end = closing_index(tokens, index) or index
                if end + 1 not in calls:  # Its callee has no name.
                    self._pair(split_list(tokens[index + 1 : end]), place, "call")
            elif token.text == "{" and (end := closing_index(tokens, index) or 0):
                cells = split_list(tokens[index + 1 : end])
                if not _in_braces(tokens, index) and _RESULT in spelling(tokens[:index]):
                    self._result(cells, place)
                elif has_event:
                    self._pair([_undesignated(cell) for cell in cells if cell], place, "row")
            elif token.text == "=" and index > 2:
                self._assignment(tokens, index, place)
                if _is_cast_to_callback(value := operand_at(tokens, index + 1)):
                    self._note_handed([value], place)
        if place and place[1].returns and _is_cast_to_callback(tokens[1:]):
            for label in (label for fork in place[1].route[-1:] for label in fork.labels):
                self._pair([code_tokens(label), tokens[1:]], place, "row")  # case event: return f

    def read_constructor(self, prototype: Flow) -> None:
        """`Hook hook(event, function);` outside a function has the form of a prototype."""
        params = prototype.function.params
        self._pair([[*each.type, *filter(None, [each.name])] for each in params], None, "row")

    def _note_handed(self, operands: Iterable[Tokens], place: Place | None) -> None:
        variables = {*place[0].params, *place[0].locals} if place else ()
        references = filter(None, map(reference_in, operands))
        names = (r.name for r in references if not r.is_slot and r.name.text not in variables)
        self.registry.handed += (name for name in names if name.text in self._program.by_name)

    def add_unmentioned_initializers(self) -> None:
        """A function with an initializer's parameters that nothing here calls can only be one."""
        functions = self._program.functions
        known = {item.token.text for item in self.registry.registrations}
        for flow in filter(has_initializer_parameters, functions):
            if flow.name not in known and not any(flow.name in other.words for other in functions):
                self._add("initialize", [flow.function.name], None)

    def add_unexpanded_registrations(self) -> None:
        """A macro or a wrapper that registers, handed to code that is not followed."""
        program = self._program
        names = self._forwarders.keys() | {
            macro.name
            for macro in (*program.header_macros, *program.macros)
            if macro.function_like and "ompt_callback_t" in macro.directive.text
        }
        # What takes a setter is read for itself.
        takers = {f.name for p in self._visible for f in p.functions if SETTER in spelling(f.head)}
        bodies = (flow.function.body or () for flow in program.definitions if flow.words & names)
        for call in (c for body in bodies for c in calls_in(body) if c.name.text not in takers):
            references = filter(None, map(reference_in, call.arguments))
            self.registry.open_calls += (r.name for r in references if r.name.text in names)

    def _call(self, call: Call, place: Place | None, is_declaration: bool) -> None:
        operands = [*call.template_arguments, *call.arguments]
        registers = call.name.text in self._callees
        self._note_handed(operands if registers else filter(_is_cast_to_callback, operands), place)
        is_setter = call.name.text in self.registry.setters and len(operands) == 2
        if not (is_setter or call.name.text in self._forwarders) or not place or is_declaration:
            self._pair(operands, place, "call" if registers else "row", registers)
            return
        flow, step = place
        at = self._forwarders.get(call.name.text, 0)
        deciding = operands if len(operands) == 2 else call.arguments[at : at + 1]
        words = {spelling(value) for each in deciding for value in self._values(each, place)}
        passes_on = words <= {*NULLS, *flow.params, *flow.function.template_params}
        is_looked_up = len(operands) == 2 and not passes_on and self._looked_up(call, place)
        if is_looked_up or self._pair(operands, place, "call", True):
            return
        # A lambda that passes on plain names is taken for a wrapper.
        is_plain = all(
            spelling(without_casts(each)).lstrip("+& ").isidentifier() for each in deciding
        )
        holders = set(lambda_holders(flow, step) if is_plain else ())
        self._forwarders |= dict.fromkeys(holders, at)
        self._callees |= holders
        if not (passes_on or holders or any(map(is_null, operands[1:]))):
            self.registry.open_calls.append(call.name)

    def _looked_up(self, call: Call, place: Place) -> bool:
        """Whether arrays, constants or traits say what the call registers."""
        event, function = *call.template_arguments, *call.arguments
        named = spelling(without_casts(event))
        if _is_event(named) and f"< {named} >" not in spelling(function):
            return False
        files = self._program.variants_with(place[0])
        rows = (row for file in files for row in rows_behind(call, *place, file))
        filled = (row for row in rows if not is_null(row[0]))  # A list may end in a 0.
        meant = (row for row in filled if not _is_event(named) or spelling(row[0]) == named)
        known = len(self.registry.registrations)
        are_events = [self._pair(row, place, "call", True) for row in meant]
        return all(are_events) and len(self.registry.registrations) > known

    def _assignment(self, tokens: Tokens, index: int, place: Place | None) -> None:
        variable, access, role = (token.text for token in tokens[index - 3 : index])
        if role == "]" and _is_event(access):  # table[event] = f, or {[event] = f}
            self._pair([[tokens[index - 2]], operand_at(tokens, index + 1)], place, "row")
        elif place and role in LIFECYCLE and access in (".", "->"):
            # Other structs have members of these names too.
            flow = place[0]
            heads = [flow.function.prefix, *(param.type for param in flow.function.params)]
            declarations = (tokens for part in self._visible for tokens in part.declarations)
            heads += [each for each in declarations if variable in spelling(each)]
            is_result = _RESULT in flow.words or any(_RESULT in spelling(head) for head in heads)
            if is_result and not _in_braces(tokens, index):
                self._add(role, operand_at(tokens, index + 1), place)

    def _result(self, cells: Operands, place: Place | None) -> None:
        for position, cell in zip(LIFECYCLE, filter(None, cells), strict=False):
            is_designated = cell[0].text == "." and len(cell) > 3
            role, value = (cell[1].text, cell[3:]) if is_designated else (position, cell)
            if role in LIFECYCLE:
                self._add(role, value, place)

    def _pair(
        self, operands: Operands, place: Place | None, form: Form, registers: bool = False
    ) -> bool:
        """Whether exactly one operand is an event. The callee may be one that `registers`."""
        roles = [" or ".join(map(spelling, self._values(each, place))) for each in operands]
        events = [role for role in roles if role.isidentifier() and _is_event(role)]
        if len(events) != 1:
            return False
        others = [each for each, role in zip(operands, roles, strict=True) if role != events[0]]
        others = [each for each in others if spelling(each) not in self.registry.setters]
        cast = list(filter(_is_cast_to_callback, others))
        # Whatever takes an event and a function cast to a callback passes them on. Among several
        # operands without a cast, not each need be a function.
        form = form if cast or (registers and len(others) == 1) else "pair"
        for value in (value for each in cast or others for value in self._values(each, place)):
            self._add(events[0], value, place, form)
        return True

    def _values(self, operand: Tokens, place: Place | None) -> Operands:
        if not place:
            return [without_casts(operand)]
        return [source.tokens for source in place[0].sources(operand, place[1])]

    def _add(self, role: str, value: Tokens, place: Place | None, form: Form = "row") -> None:
        bare = without_casts(value)
        operator, (callee, *arguments) = outermost(bare)
        if operator == "(" and len(arguments) == 1 and spelling(callee) in self._converters:
            bare = without_casts(arguments[0])
        # A tool may register a number, to ask whether an event is supported.
        if not bare or is_null(bare) or bare[0].kind == "number" or _LIMIT.fullmatch(bare[0].text):
            return
        steps = (step.tokens for step in place[0].body.steps) if place else ()
        around = (place[0].function.body or ()) if place else ()
        function = reference_in(bare, around, [*self._program.declarations, *steps])
        if function:
            function = replace(function, condition=self._condition(role, bare, place))
        if function or form != "pair":
            token = function.name if function else bare[0]
            self.registry.registrations.append(Registration(role, token, function, form, place))

    def _condition(self, role: str, value: Tokens, place: Place | None) -> Condition:
        """An event may also be chosen by a macro, which each branch defines in its own way."""
        program = self._program
        written = program.condition_of([*value, *(place[1].tokens if place else ())])
        macros = (m for m in (*program.macros, *program.header_macros) if role in m.directive.text)
        naming = [macro for macro in macros if spelling(macro.body) == role]
        is_chosen = naming and len(re.findall(rf"\b{role}\b", program.file.code)) <= len(naming)
        either = Formula("||", tuple(macro.condition for macro in naming))
        return conjunction(written, either) if is_chosen else written


def _is_cast_to_callback(operand: Tokens) -> bool:
    cast = leading_cast(unwrapped(operand))
    return cast is not None and spelling(cast[0]) == "ompt_callback_t"


def _undesignated(cell: Tokens) -> Tokens:
    """The value of `.member = value` or `.member{value}`."""
    is_braced = len(cell) > 4 and (cell[0].text, cell[2].text) == (".", "{")
    return cell[3:-1] if is_braced else split_at(cell, "=")[-1]


def _in_braces(tokens: Tokens, index: int) -> bool:
    return any(token.text == "{" for token in tokens[:index])


def _is_event(name: str) -> bool:
    return name.startswith(_EVENT_PREFIXES) and not name.endswith("_t")

"""Follows each registration to the function behind it, through variables, structs and files."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ompt_lint.errors import InputError
from ompt_lint.languages import is_header
from ompt_lint.source.c.expressions import Tokens, operand_at, split_list
from ompt_lint.source.c.flow import Flow
from ompt_lint.source.c.logic import ALWAYS, Condition, conjunction, spelling
from ompt_lint.source.c.names import declared
from ompt_lint.source.c.patterns import matches
from ompt_lint.source.c.tokens import closing_index, split_at
from ompt_lint.source.calls import calls_in
from ompt_lint.source.tool.program import Program, Project
from ompt_lint.source.tool.references import Reference, is_null, reference_in
from ompt_lint.source.tool.registrations import LIFECYCLE, Form, Registration, Registry, registry_of
from ompt_lint.source.workspace import Flags, Workspace

_MAX_HOPS = 3
# A value, the file that it is in, and the tokens around it.
Held = tuple[Program, Tokens, Tokens]


class Summary(NamedTuple):
    """A registration, with the file and offset of its function if that was found."""

    role: str
    form: Form
    path: Path | None = None
    offset: int = 0
    condition: Condition = ALWAYS


class Target(Struct, frozen=True):
    """A definition, or failing that a prototype, and how the registration refers to it."""

    program: Program
    flow: Flow
    reference: Reference

    @property
    def has_body(self) -> bool:
        return self.flow.function.body is not None

    @property
    def condition(self) -> Condition:
        return conjunction(self.reference.condition, self.program.condition_of(self.flow.head))


class Link(NamedTuple):
    """`targets` are the overloads and #if variants of one function; none if it was not found."""

    registration: Registration
    targets: tuple[Target, ...]


def links_of(workspace: Workspace, path: Path, flags: Flags) -> list[Link]:
    program = workspace.memo(Program, path, flags)
    finder = _Finder(workspace, flags)
    links = []
    for item in workspace.memo(registry_of, path, flags).registrations:
        if item.form == "pair":
            links += [Link(item, found)] if (found := finder.paired(program, item)) else []
        elif item.function:
            groups = finder.follow(program, item.function, item.place and item.place[0])
            links += [Link(item, targets) for targets in groups]
        else:
            links.append(Link(item, ()))
    return links


def summary_of(workspace: Workspace, path: Path, flags: Flags) -> list[Summary]:
    """For the checks of other files: what this one registers."""
    try:
        links = workspace.memo(links_of, path, flags)
    except InputError:  # That file's own check names the cause.
        return []
    return [Summary(item.role, item.form) for item, _ in links] + [
        Summary(item.role, item.form, t.program.file.path, t.flow.head[0].offset, t.condition)
        for item, targets in links
        for t in targets
    ]


class _Finder(Project, frozen=True):
    def follow(
        self, program: Program, reference: Reference, within: Flow | None, hops: int = _MAX_HOPS
    ) -> list[tuple[Target, ...]]:
        """A group of targets for each function that it can stand for; none if it is only NULL."""
        name = reference.name.text
        if within and name in within.params and not reference.is_slot:
            held = list(_passed(program, within, within.params.index(name)))
        elif not reference.is_slot and (found := self._functions(program, reference, within)):
            return [found]
        else:
            held = self._stored(program, name)
        groups: list[tuple[Target, ...]] = [] if held else [()]
        for holder, value, around in (each for each in held if not is_null(each[1])):
            if not holder.can_build(reference.condition, value):
                continue
            if inner := reference_in(value, around, holder.declarations):
                condition = conjunction(reference.condition, holder.condition_of(value))
                inner = replace(inner, condition=condition)
            groups += self.follow(holder, inner, None, hops - 1) if inner and hops else [()]
        return groups

    def paired(self, program: Program, item: Registration) -> tuple[Target, ...]:
        """A table of trace records' handlers or of names has such pairs too."""
        name, within = item.token.text, item.place and item.place[0]
        is_local = within and name in (*within.params, *within.locals)
        if not item.function or item.function.is_slot or is_local:
            return ()
        found = self._functions(program, item.function, within, must_be_declared=True)
        types = " ".join(spelling(p.type) for each in found for p in each.flow.function.params)
        # A tool's own variable may be named like an event, but then its function is no callback.
        is_foreign = "ompt_" not in types and _declares(program, item.role)
        if not found or "ompt_record_" in types or is_foreign:
            return ()
        registry = self._registry(program)
        words = {token.text for token in item.place[1].tokens} if item.place else set()
        if words & registry.wrappers:
            return found
        # Where the table for the runtime has casts, one without them serves something else.
        if any(r.form == "row" and r.role not in LIFECYCLE for r in registry.registrations):
            return ()
        if registry.open_calls:
            return found
        is_read = self.nearest(program, lambda p: self._registry(p).open_calls, "ompt_set_callback")
        return found if is_read else ()

    def _registry(self, program: Program) -> Registry:
        return self.workspace.memo(registry_of, program.file.path, self.flags)

    def _functions(
        self,
        program: Program,
        reference: Reference,
        within: Flow | None,
        must_be_declared: bool = False,
    ) -> tuple[Target, ...]:
        name = reference.name.text
        if reference.lambda_function:
            return (Target(program, Flow(reference.lambda_function), reference),)

        def named(other: Program) -> list[Target]:
            flows = (flow for flow in other.functions if flow.name == name)
            built = [flow for flow in flows if other.can_build(reference.condition, flow.head)]
            return [Target(other, flow, reference) for flow in _in_scope(built, reference, within)]

        def exported(other: Program) -> list[Target]:
            is_shared = is_header(other.file.path) or program.file.path in other.closure.paths
            return [
                t for t in named(other) if t.has_body and (is_shared or not _is_private(t.flow))
            ]

        visible = [target for part in self.visible(program, name) for target in named(part)]
        is_variable = not visible and _declares(program, name)
        if is_variable or (must_be_declared and not visible):
            return ()
        definitions = [target for target in visible if target.has_body]
        return tuple(definitions or self.nearest(program, exported, name) or visible)

    def _stored(self, program: Program, slot: str) -> list[Held]:
        """Each value that a variable or member of this name gets."""

        def stores(other: Program) -> list[Held]:
            parts = [[t for t in part if t.kind != "directive"] for part in other.parts]
            values = [(value, tokens) for tokens in parts for value in _assigned(tokens, slot)]
            for each in self.visible(other, slot) if all(is_null(v) for v, _ in values) else ():
                for place in _positions(each.variants[0].tokens, slot):
                    values += [
                        (v, tokens) for tokens in parts for v in _initialized(tokens, *place)
                    ]
            return [(other, value, tokens) for value, tokens in values]

        def functions(other: Program) -> list[Held]:
            return [each for each in stores(other) if not is_null(each[1])]

        # Macros put such names together, so a file may store to it without spelling it out.
        words = (slot, "ompt_callback_") if "ompt_callback_" in slot else (slot,)
        return functions(program) or self.nearest(program, functions, *words) or stores(program)


def _declares(program: Program, variable: str) -> bool:
    plain = (tokens for tokens in program.declarations if "enum" not in spelling(tokens[:2]))
    return any(token.text == variable for tokens in plain for token in declared(tokens))


def _is_private(flow: Flow) -> bool:
    function = flow.function
    is_static = "static" in spelling(function.prefix).split() and not function.is_member
    return is_static or "namespace" in function.scopes


def _in_scope(flows: list[Flow], reference: Reference, within: Flow | None) -> list[Flow]:
    """Another class's member of the same name is another function."""
    defined = (flow for flow in flows if flow.function.body is not None)
    exact = [flow for flow in defined if flow.function.name == reference.name]
    owners = [reference.owner] if reference.owner else within.function.owners if within else []
    own = [f for f in flows if set(f.function.owners[-1:]).intersection(owners)]
    # `ns::f` looks like a member, but a using-directive can bring it into scope.
    free = [
        flow
        for flow in flows
        if not flow.function.is_member
        or (spelling(flow.function.prefix[-1:]) == "::" and not reference.owner)
    ]
    is_inherited = reference.owner and len({tuple(f.function.owners) for f in flows}) == 1
    return exact or own or free or (flows if is_inherited else [])


def _passed(program: Program, callee: Flow, position: int) -> Iterator[Held]:
    for body in (flow.function.body or () for flow in program.definitions):
        for call in (c for c in calls_in(body, [callee.name]) if position < len(c.arguments)):
            yield program, call.arguments[position], body


def _assigned(tokens: Tokens, slot: str) -> Iterator[Tokens]:
    for index, token in enumerate(tokens[:-2]):
        after = index + 1
        if token.text == slot and spelling(tokens[after : after + 2]) == ") (":  # (*slot)(int) =
            after = (closing_index(tokens, after + 1) or after) + 1
        if token.text == slot and spelling(tokens[after : after + 1]) == "=":
            yield operand_at(tokens, after + 1)


def _positions(tokens: Tokens, member: str) -> Iterator[tuple[str, int]]:
    """The names of each struct that has the member, with the member's place in it."""
    for struct in matches("struct $...TAG { $...BODY } $...AFTER;", tokens):
        parts = split_at(struct.bindings["BODY"], ";")
        members = [
            name.text for part in parts for name in list(declared(part))[: len(split_at(part))]
        ]
        names = [*struct.bindings["TAG"], *struct.bindings["AFTER"][:1]]
        if member in members and len(struct.bindings["TAG"]) < 2:
            yield from ((n.text, members.index(member)) for n in names if n.kind == "name")


def _initialized(tokens: Tokens, struct: str, position: int) -> Iterator[Tokens]:
    """For `struct name = {first, second}`."""
    for variable in matches(f"{struct} $NAME $...SIGN {{ $...CELLS }}", tokens):
        cells = split_list(variable.bindings["CELLS"]) if variable.text("SIGN") in ("", "=") else []
        yield from (cell for cell in cells[position : position + 1] if cell and cell[0].text != ".")

"""Builds the tree of loops from Fortran."""

import re
from collections.abc import Sequence
from functools import partial

from msgspec import Struct, field
from msgspec.structs import replace

from ompt_lint.errors import nearest
from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.preprocess.macros import Expander, Macro
from ompt_lint.source.c.tokens import Token, closing_index, code_tokens, split_at
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops import tree
from ompt_lint.source.loops.directives import DirectiveParser, name_words, spell
from ompt_lint.source.loops.expansion import Expansion, ambiguous
from ompt_lint.source.loops.fortran_lines import (
    DirectiveLine,
    Statement,
    directive_tokens,
    logical_lines,
)
from ompt_lint.source.loops.fortran_values import Scope
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.tree import Block, Code, Directive, Flaw, Loop, Nests, Place
from ompt_lint.source.workspace import Flags, Workspace

_DO = re.compile(r"do(\d*),?(while\(.*|concurrent\(.*|[a-z]\w*=.*|)")
_BRANCHING = re.compile(r"if\(.*\)then|(select(case|type|rank)|associate)\(.*\)")
_END_OF_CONSTRUCT = re.compile(r"end(do|block(?!data)|if|select|associate)\w*")
_END_OF_SCOPE = re.compile(r"end((subroutine|function|program|(sub)?module|procedure|type)\w*)?")
_PROCEDURE = re.compile(r"(?!end|call)[^=']*?\b(?:subroutine|function)\s+\w+\s*(?:\((.*?)\))?[^=]*")
_UNIT = re.compile(r"(?:program|module|submodule\s*\(.*\))\s+(\w+)|type\s*(?:,.*)?(?:::|\s)\s*\w+")
_JUMP = re.compile(r"(exit|cycle)(\w*)|return")
_NEVER_ENDS = "has no END DO"


def fortran_nests(file: SourceFile, workspace: Workspace, flags: Flags) -> Nests:
    source = Expansion(file, workspace, flags, lambda line: "$" in line.text)
    nests = Nests("fortran")
    for lines in source.configurations:
        _Reader(source, lines, nests).read()
    return nests


class _Open(Struct):
    """A construct whose end has not been reached, and the directives in front of it."""

    kind: str
    statement: Statement
    directives: list[Directive]
    label: int | None = None
    loop: Loop | None = None
    items: list[tree.Node] = field(default_factory=list)
    flaws: list[Flaw] = field(default_factory=list)


class _Reader:
    def __init__(self, source: Expansion, lines: Sequence[Token], nests: Nests) -> None:
        self._file, self._source, self._nests = source.file, source, nests
        written = (Macro.defined_by(line) for line in lines if line.kind == "directive")
        macros = [*source.outer_macros, *filter(None, written)]
        unsure = (
            source.unexpandable | ambiguous(macros) | {m.name for m in macros if m.function_like}
        )
        self._unsure = {name.lower() for name in unsure}
        self._sure = {macro.name for macro in macros} - unsure
        self._expander = Expander(macros, self._sure)
        self._live = {self._file.position(line.offset)[0] for line in lines if line.kind == "line"}
        self._scope = Scope()
        self._stack = [_Open("file", Statement(1, ""), [])]
        self._waiting: list[Directive] = []
        self._closable: list[Directive] = []
        self._line = 1

    def read(self) -> None:
        for item in logical_lines(self._file, self._live):
            self._line = item.line
            if isinstance(item, DirectiveLine):
                self._directive(item)
            else:
                self._statement(replace(item, text=self._expanded(item.text).lower()))
        self._unwind()

    def _expanded(self, text: str) -> str:
        if self._sure.isdisjoint(re.findall(r"\w+", text)):
            return text
        return spell(self._expander.run(code_tokens(text.replace("//", "/ /"))))  # No comment here.

    def _place(self, line: int) -> Place:
        text = self._file.lines[line - 1]
        return Place(line, len(text) - len(text.lstrip()) + 1, len(text.strip()))

    def _directive(self, line: DirectiveLine) -> None:
        tokens = directive_tokens(line, self._file.language == "fortran-free")
        if not tokens:
            return

        def place(token: Token) -> Place:
            return Place(*self._file.position(line.offsets[token.offset]), len(token.text))

        def expressions(inside: Sequence[Token]) -> list[ev.Expr]:
            offsets = line.offsets[inside[0].offset : inside[-1].end]
            text = self._expanded("".join(self._file.text[at] for at in offsets))
            return self._scope.listed(text.lower(), self._unsure)

        def may_be_macro(name: Token) -> bool:
            """Where all is in capitals, only a name that no clause resembles can be one."""
            written = "".join(self._file.text[at] for at in line.offsets[name.offset : name.end])
            is_preprocessed = self._file.path.suffix.isupper() or "#" in self._file.text
            is_slip = nearest(name.text, grammar().clause_names, 0.85) is not None
            return is_preprocessed and not is_slip and self._source.may_be_clause(written)

        if tokens[0].text == "end" and tokens[1:]:
            self._end(name_words(tokens[1:]), place(tokens[0]))
            return
        directive = DirectiveParser(place, expressions, may_be_macro).directive(tokens)
        if directive.role == "unknown":
            self._nests.unknown_directives.append(directive)
        if directive.role == "transformation" and directive.leaf.needs.sequence:
            self._open("sequence", Statement(line.line, ""))
            self._stack[-1].directives.append(directive)
        elif directive.role != "inert":
            self._waiting.append(directive)

    def _end(self, words: tuple[str, ...], place: Place) -> None:
        self._flush(place, f"'end {' '.join(words)}'")
        if words[-1] not in grammar().takes_loops:
            return
        innermost = self._stack[-1]
        if innermost.kind == "sequence" and innermost.directives[-1].words == words:
            self._close()
        names = [directive.words for directive in self._closable]
        if words in names:
            del self._closable[: names.index(words) + 1]
        elif not any(map(_may_be_misnamed, self._closable)):
            last = f"the loop before it has '{self._closable[0].name}'" if names else None
            cause = last or "it does not follow the loop of such a directive"
            self._nests.bad_ends.append((place, f"'end {' '.join(words)}' ends nothing: {cause}"))

    def _statement(self, statement: Statement) -> None:
        text, place = "".join(statement.text.split()), self._place(statement.line)
        self._closable = []
        loop = _DO.fullmatch(text)
        if loop and ("=" not in loop[2] or _is_control(loop[2])):
            self._open("do", statement)
            self._stack[-1].label = int(loop[1]) if loop[1] else None
            self._stack[-1].loop = self._header(loop[2], place)
        elif text == "block" or _BRANCHING.fullmatch(text):
            self._open("block" if text == "block" else "branching", statement)
            self._scope = self._inner_scope()
            names = re.findall(r"(\w+)=>", text)
            self._scope.statements += [f"use associated_, only: {name}" for name in names]
        elif _END_OF_CONSTRUCT.fullmatch(text) or _END_OF_SCOPE.fullmatch(text):
            self._flush(place, f"'{statement.text}'")
            self._end_statement(statement, text)
        else:
            is_terminal = statement.label is not None and statement.label == self._stack[-1].label
            if not (is_terminal and text == "continue" and not self._waiting):
                self._plain(statement, text, place)
        while statement.label is not None and statement.label == self._stack[-1].label:
            self._close()

    def _end_statement(self, statement: Statement, text: str) -> None:
        if _END_OF_CONSTRUCT.fullmatch(text):
            while self._stack[-1].kind == "sequence":
                self._abandon()
            if len(self._stack) > 1:
                self._close()
            return
        if not text.startswith("endtype"):
            self._unwind()
        self._scope = self._scope.host or Scope(modules=self._scope.modules)

    def _plain(self, statement: Statement, text: str, place: Place) -> None:
        procedure, unit = _PROCEDURE.fullmatch(statement.text), _UNIT.fullmatch(statement.text)
        if procedure or unit:
            arguments = re.findall(r"\w+", procedure[1] or "") if procedure else ()
            self._scope = replace(self._inner_scope(), arguments=frozenset(arguments))
            if unit and unit[1]:
                self._scope.modules[unit[1]] = self._scope
        self._scope.statements.append(statement.text)
        self._note_flaws(_action(text), place)
        hides = text == "useincluded_" or re.split(r"\W", text)[0] in self._unsure
        if self._stack[-1].kind != "block" or "::" not in text or self._waiting:
            code = Code(place, "an include or macro" if hides else "a statement", not hides)
            self._add(code, self._taken())

    def _note_flaws(self, action: str, place: Place) -> None:
        for entry in self._stack:
            if entry.loop and action.startswith(f"{entry.loop.variable}="):
                entry.flaws.append(Flaw("modified", place, entry.loop.variable))
        if not (jump := _JUMP.fullmatch(action)):
            return
        for entry in reversed(self._stack):
            is_target = entry.statement.name == jump[2] if jump[2] else entry.kind == "do"
            if jump[1] and is_target:
                if jump[1] == "exit":
                    entry.flaws.append(Flaw("break", place, "exit"))
                return
            kind: tree.FlawKind = "break" if jump[1] else "leave"
            entry.flaws.append(Flaw(kind, place, jump[1] or "return"))

    def _header(self, control: str, place: Place) -> Loop | None:
        if control.startswith("concurrent("):
            return Loop(place).flawed("it is a DO CONCURRENT", kind="concurrent")
        if not control or control.startswith("while("):
            return Loop(place).flawed("it has no counter and bounds")
        name, _, bounds = control.partition("=")
        values = self._scope.listed(bounds, self._unsure)
        if len(values) not in (2, 3) or not all(each.text for each in values):
            return None
        loop = Loop(place, name, values[0], values[1], (*values, ev.ONE)[2])
        if (counter := self._scope.named(name)) and counter.type == "real":
            loop = loop.flawed(f"'{name}' is not an integer")
        if loop.step.value == 0:
            loop = loop.flawed("its step is 0")
        return loop.counted((loop.step.value or 0) >= 0, True)

    def _inner_scope(self) -> Scope:
        return Scope(self._scope, self._scope.modules)

    def _taken(self) -> list[Directive]:
        directives, self._waiting = self._waiting, []
        return directives

    def _open(self, kind: str, statement: Statement) -> None:
        self._stack.append(_Open(kind, statement, self._taken()))

    def _close(self) -> None:
        entry = self._stack.pop()
        place = self._place(entry.statement.line)
        body = Block(entry.items[0].place if entry.items else place, tuple(entry.items))
        node: tree.Node = Code(place, "a loop that could not be parsed", False)
        if entry.loop:
            node = replace(entry.loop, body=body, flaws=(*entry.loop.flaws, *entry.flaws))
        elif entry.kind != "do":
            node = Code(place, "a statement") if entry.kind == "branching" else body
        if entry.kind in ("block", "branching"):
            self._scope = self._scope.host or self._scope
        self._add(node, entry.directives)
        self._closable += [each for each in reversed(entry.directives) if each.role != "executable"]

    def _abandon(self) -> None:
        entry = self._stack[-1]
        if entry.kind == "sequence":
            directive = entry.directives[-1]
            cause = f"'{directive.name}' has no 'end {directive.name}'"
            self._nests.bad_ends.append((directive.place, cause))
        self._stack.pop()
        place = self._place(entry.statement.line)
        if entry.kind == "do":
            self._blame_open_loop(place)
        self._add(Code(place, "a construct that never ends", False), entry.directives)

    def _blame_open_loop(self, loop: Place) -> None:
        """End directives inside a DO that never ends are out of step through no fault of theirs.

        The file cannot be compiled then, which is said once.
        """
        ends = self._nests.bad_ends
        inside = [each for each in ends if each[0] > loop and _NEVER_ENDS not in each[1]]
        ends[:] = [each for each in ends if each not in inside]
        if inside and not any(_NEVER_ENDS in cause for _, cause in ends):
            name = inside[0][1].partition(" ends nothing")[0]
            ends.append(
                (inside[0][0], f"{name} ends nothing: the DO on line {loop.line} {_NEVER_ENDS}")
            )

    def _unwind(self) -> None:
        if self._waiting:  # The file may be included just before a loop.
            self._add(Code(self._place(self._line), "the end of the file", False), self._taken())
        while len(self._stack) > 1:
            self._abandon()

    def _flush(self, place: Place, description: str) -> None:
        if self._waiting:
            self._add(Code(place, description), self._taken())

    def _add(self, node: tree.Node, directives: Sequence[Directive]) -> None:
        varies = partial(self._source.varies_up_to, self._file.offset(self._line))
        self._stack[-1].items.append(self._nests.wrap(node, directives, varies))


def _may_be_misnamed(directive: Directive) -> bool:
    """Its own name is then the fault, and not the end directive's."""
    leaves = (grammar().leaves.get(word) for word in directive.words)
    is_foreign = any(leaf and "fortran" not in leaf.languages for leaf in leaves)
    return is_foreign or directive.role in ("unknown", "variable")


def _is_control(text: str) -> bool:
    """Blanks mean nothing in fixed form, so only the comma tells DO I=1,2 from DOI=1.2."""
    return text.startswith(("while(", "concurrent(")) or len(split_at(code_tokens(text))) > 1


def _action(text: str) -> str:
    """The statement without the test of a one-line IF."""
    tokens = code_tokens(text) if text.startswith("if(") else []
    close = closing_index(tokens, 1) if tokens else None
    return text[tokens[close].end :] if close else text

"""Builds the tree of loops from C, C++ and OpenCL C."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import islice

from msgspec.structs import replace
from tree_sitter import Node

from ompt_lint.errors import InputError
from ompt_lint.languages import is_header
from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.expressions import split_list
from ompt_lint.source.c.names import is_declarator
from ompt_lint.source.c.tokens import Token, split_at, text_of_token
from ompt_lint.source.c.tree import (
    ancestors,
    declared_name,
    descendants,
    first_row,
    last_row,
    text_of,
)
from ompt_lint.source.file import SourceFile
from ompt_lint.source.loops import tree
from ompt_lint.source.loops.c_header import loop_of
from ompt_lint.source.loops.c_stream import Stream, stream_of
from ompt_lint.source.loops.c_templates import instantiations
from ompt_lint.source.loops.c_values import Values
from ompt_lint.source.loops.directives import DirectiveParser
from ompt_lint.source.loops.expansion import Expansion
from ompt_lint.source.loops.grammar import grammar
from ompt_lint.source.loops.tree import Block, Clause, Code, Construct, Flaw, Nests, Place
from ompt_lint.source.workspace import Flags, Workspace

MAX_NEST_DEPTH = 64
_INCLUDE = re.compile(r"#\s*include|\bimport\b")
_LOOP_PRAGMA = re.compile(r"#\s*pragma\s+omp\b(?!\s+declare).*")
_BUILT_IN = re.compile(r"_|omp|nullptr|this")
_LOOPS = ("for_statement", "for_range_loop")
_BREAKABLE = (*_LOOPS, "while_statement", "do_statement", "switch_statement")
_FUNCTIONS = ("function_definition", "lambda_expression")
_DESCRIPTIONS = {
    "declaration": "a declaration",
    "while_statement": "a 'while' loop",
    "do_statement": "a 'do' loop",
    "if_statement": "an 'if' statement",
}


def c_nests(file: SourceFile, workspace: Workspace, flags: Flags) -> Nests:
    source = Expansion(file, workspace, flags, _matters)
    nests = Nests("c")
    for tokens in source.configurations:
        stream = stream_of(tokens, source)
        if stream.directives or stream.hints:
            _Reader(source, stream, nests).read()
    return nests


def _matters(token: Token) -> bool:
    if token.kind == "directive":
        return "pragma" in token.text.lower() or "unroll_hint" in token.text
    return token.text in ("for", "omp", "_Pragma") or "unroll_hint" in token.text


class _Reader:
    def __init__(self, source: Expansion, stream: Stream, nests: Nests) -> None:
        self._file, self._source, self._nests = source.file, source, nests
        self._stream = stream
        self._code = self._stream.code
        macros = self._stream.statement_macros
        self._values = Values(
            self._code,
            source.file.language not in ("c", "opencl"),
            lambda name: name in macros or source.may_be_macro(name),
        )
        self._built: dict[tuple[int, object], tree.Node] = {}
        self._depth = 0

    def read(self) -> None:
        has_templates = "template" in map(text_of_token, self._code)
        for row in self._stream.directives:
            self._values.bound = {}
            self._wrapped(row, statement := self._statement_at(row))
            if statement and has_templates:
                for bound in instantiations(statement, self._values):
                    self._values.bound = bound
                    self._wrapped(row, statement)
        self._values.bound = {}
        self._nests.hints += [self._hint(row, attribute) for row, attribute in self._stream.hints]

    def _place(self, token: Token) -> Place:
        is_written = self._file.text.startswith(token.text, token.offset)
        return Place(*self._file.position(token.offset), len(token.text) if is_written else 1)

    def _place_of(self, node: Node) -> Place:
        return self._place(self._values.token(node))

    def _parser(self, row: int) -> DirectiveParser:
        site = self._values.leaf_at(row)
        return DirectiveParser(
            self._place,
            lambda tokens: [self._values.at(site, item) for item in split_list(tokens)],
            lambda name: self._source.may_be_clause(name.text),
        )

    def _hint(self, row: int, attribute: Sequence[Token]) -> tree.UnrollHint:
        name, inside = attribute[0], attribute[2:-1]
        clause = Clause(name.text, self._place(name))
        if split_at(inside):
            clause = self._parser(row).with_arguments(name, inside)
        before = self._code[row].text if row < len(self._code) else "the end of the file"
        return tree.UnrollHint(clause, None if self._source.may_be_macro(before) else before)

    def _statement_at(self, row: int) -> Node | None:
        for node in ancestors(self._values.leaf_at(row)):
            if first_row(node) != row:
                break
            if node.type.endswith(("statement", "declaration", "definition", "_loop")):
                return node
        return None

    def _wrapped(self, row: int, statement: Node | None) -> tree.Node:
        """The statement at `row`, inside the directives that precede it."""
        key = (row, tuple(self._values.bound.items()))
        if key in self._built:
            return self._built[key]
        written = self._stream.directives.get(row, [])
        directives = [self._parser(row).directive(tokens) for tokens in written]
        self._nests.unknown_directives += [each for each in directives if each.role == "unknown"]
        if directives and not any(each.takes_loops or each.role == "inert" for each in directives):
            return Construct(directives[0], Code(directives[0].place, "a statement"))
        node = self._bare(statement) if statement else self._absent(row, directives[-1].place)
        end = self._code[last_row(statement)].offset if statement else 0
        node = self._nests.wrap(node, directives, partial(self._source.varies_up_to, end))
        self._built[key] = node
        if statement and isinstance(node, Construct) and node.directive.takes_loops:
            self._note_undeclared(directives)
            self._note_reads_after(node, statement)
        return node

    def _note_undeclared(self, directives: Sequence[tree.Directive]) -> None:
        """Only in a source file with no #include, and not for a name that -D may define."""
        if not self._is_self_contained:
            return
        for directive, clause in ((d, clause) for d in directives for clause in d.clauses):
            form = grammar().clause(clause.name).arguments
            for argument in clause.arguments or () if form and not form.logical else ():
                for name in (leaf.text for leaf in argument.unknowns() if leaf.op == ev.UNKNOWN):
                    is_plain = name.islower() and name.isidentifier() and not _BUILT_IN.match(name)
                    if is_plain and name not in self._words:
                        self._nests.undeclared.append((directive, clause.place, name))

    @cached_property
    def _is_self_contained(self) -> bool:
        is_source = self._file.language in ("c", "c++") and not is_header(self._file.path)
        return is_source and not _INCLUDE.search(self._file.code)

    @cached_property
    def _words(self) -> set[str]:
        """Of all branches, macros and other directives, which may declare names too."""
        return set(re.findall(r"\w+", _LOOP_PRAGMA.sub("", self._file.code)))

    def _note_reads_after(self, construct: Construct, statement: Node) -> None:
        """Goes by the next mention of the variable in the block around the construct."""
        directive, block = construct.directive, statement.parent
        if directive.role != "transformation" or not block or block.type != "compound_statement":
            return
        if any(first_row(each) in self._stream.directives for each in ancestors(statement)):
            return  # An outer directive may make the variable private.
        depth = max((len(clause.arguments or ()) for clause in directive.clauses), default=0)
        loops = (node for node in descendants(statement) if node.type == "for_statement")
        for loop in islice(loops, max(depth, directive.leaf.needs.loops)):
            start = loop.child_by_field_name("initializer")
            if not start or start.type != "assignment_expression":
                continue
            name = text_of(start.named_children[0])
            rows = range(last_row(statement) + 1, last_row(block))
            row = next((row for row in rows if self._code[row].text == name), None)
            if row is None or self._code[row + 1].text == "=":
                continue
            use = self._values.leaf_at(row)
            declaration = self._values.declaration(name, start)
            is_same = (
                use.type == "identifier" and self._values.declaration(name, use) == declaration
            )
            is_named_only = self._code[row - 1].text == "&" or is_declarator(self._code, row)
            if is_same and not is_named_only:
                self._nests.read_afterwards.append((directive, self._place_of(use), name))

    def _absent(self, row: int, directive: Place) -> Code:
        if row == len(self._code):
            return Code(directive, "the end of the file", not is_header(self._file.path))
        is_end = self._code[row].text == "}"
        place = self._place(self._code[row])
        return Code(place, "the end of the block") if is_end else _unparsed(place)

    def _bare(self, node: Node) -> tree.Node:
        place = self._place_of(node)
        if node.type == "compound_statement":
            items = [self._wrapped(first_row(item), item) for item in node.named_children]
            trailing = self._stream.directives.get(last_row(node), ())
            items += [Code(self._place(tokens[0]), "a directive") for tokens in trailing]
            return Block(place, tuple(items))
        if node.type in _LOOPS:
            return self._loop(node)
        if node.has_error or node.type == "function_definition":
            return _unparsed(place)
        if self._values.hides_macro(node):
            return Code(place, f"'{self._values.token(node).text}', which may be a macro", False)
        names = (declared_name(each)[0] for each in node.children_by_field_name("declarator"))
        description = _DESCRIPTIONS.get(node.type, "a statement")
        description = "an empty statement" if text_of(node) == ";" else description
        return Code(place, description, declares=frozenset(map(text_of, names)))

    def _loop(self, node: Node) -> tree.Node:
        place = self._place_of(node)
        *head, body = node.children
        if any(part.has_error or part.is_missing for part in head):
            return _unparsed(place)
        loop = loop_of(node, self._values, self._place)
        if loop.flaws and any(self._values.hides_macro(part) for part in head):
            return Code(place, "a loop header that may hold a macro", False)
        self._depth += 1
        if self._depth > MAX_NEST_DEPTH:
            raise InputError(
                f"loops nest deeper than the limit of {MAX_NEST_DEPTH}", line=place.line
            )
        inside = self._wrapped(first_row(body), body)
        self._depth -= 1
        counter = loop.variable if node.type == "for_statement" else None
        flaws = () if body.has_error else self._body_flaws(node, body, counter)
        return replace(loop, body=inside, flaws=(*loop.flaws, *flaws))

    def _body_flaws(self, loop: Node, body: Node, variable: str | None) -> Iterator[Flaw]:
        rows = range(first_row(body), last_row(body) + 1)
        for row in rows:
            token = self._code[row]
            if token.text == variable:
                if self._modifies(row, body):
                    yield Flaw("modified", self._place(token), token.text)
            elif token.text in ("break", "return", "goto"):
                stops = (*_BREAKABLE, *_FUNCTIONS) if token.text == "break" else _FUNCTIONS
                above = ancestors(self._values.leaf_at(row))
                left = next(node for node in above if node.type in stops or node == loop)
                if left == loop and not (token.text == "goto" and self._lands_in(row, rows)):
                    kind: tree.FlawKind = "break" if token.text == "break" else "leave"
                    yield Flaw(kind, self._place(token), token.text)

    def _lands_in(self, goto: int, rows: range) -> bool:
        label = self._code[goto + 1].text
        return any(
            (self._code[at].text, self._code[at + 1].text) == (label, ":") for at in rows[:-1]
        )

    def _modifies(self, row: int, body: Node) -> bool:
        before, after = self._code[row - 1].text, self._code[row + 1].text
        if not after.endswith(("=", "++", "--")) and before not in ("++", "--"):
            return False
        use = self._values.leaf_at(row)
        change = use.parent
        if not change or change.type not in ("assignment_expression", "update_expression"):
            return False
        if use.type != "identifier" or change.named_children[0] != use:
            return False
        # A lambda or a nested construct, such as a task, may have a copy of its own.
        if any(first_row(body) <= at <= row for at in self._stream.directives):
            return False
        scopes = (node for node in ancestors(use) if node.start_byte >= body.start_byte)
        declared = self._values.declaration(text_of(use), use)
        is_shadowed = declared is not None and declared[0].start_byte >= body.start_byte
        return not is_shadowed and all(node.type not in _FUNCTIONS for node in scopes)


def _unparsed(place: Place) -> Code:
    return Code(place, "code that could not be parsed", False)

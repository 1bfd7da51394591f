"""Syntax trees of C and C++ from tree-sitter, which needs no headers and survives errors."""

from collections.abc import Iterator, Sequence
from functools import cache

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from ompt_lint.source.c.tokens import Token

_HOLDERS = (
    "parameter_list",
    "template_parameter_list",
    "condition_clause",
    "init_statement",
    "case_statement",
    "labeled_statement",
    "enumerator_list",
)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


class Tree:
    """Each token gets a line, so that a node's rows are indices into `tokens`."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        lines = [_one_line(each.text) if each.kind == "string" else each.text for each in tokens]
        self.tokens = tokens
        self.root = _parser().parse("\n".join(lines).encode()).root_node
        self._scopes: dict[int, dict[str, list[tuple[Node, Node]]]] = {}

    def token(self, node: Node) -> Token:
        return self.tokens[min(first_row(node), len(self.tokens) - 1)]

    def tokens_of(self, node: Node | None) -> Sequence[Token]:
        return self.tokens[first_row(node) : last_row(node) + 1] if node else ()

    def leaf_at(self, row: int) -> Node:
        return self.root.descendant_for_point_range((row, 0), (row, 1)) or self.root

    def declaration(self, name: str, site: Node) -> tuple[Node, Node] | None:
        for scope in ancestors(site):
            if scope.id not in self._scopes:
                table = self._scopes[scope.id] = {}
                for entry in _declarations(scope):
                    table.setdefault(text_of(declared_name(entry[0])[0]), []).append(entry)
            for entry in reversed(self._scopes[scope.id].get(name, ())):
                if entry[0].start_byte < site.start_byte or scope.type == "field_declaration_list":
                    return entry
            if _has_unseen_names(scope):
                break
        return None


def _one_line(literal: str) -> str:
    return '""' if literal.endswith('"') else literal.replace("\n", "")


def first_row(node: Node) -> int:
    return node.start_point[0]


def last_row(node: Node) -> int:
    return node.end_point[0]


def text_of(node: Node | None) -> str:
    return "" if node is None else (node.text or b"").decode().replace("\n", " ")


def ancestors(node: Node) -> Iterator[Node]:
    while parent := node.parent:
        yield parent
        node = parent


def descendants(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += reversed(current.named_children)


def unparenthesized(node: Node) -> Node:
    while node.type == "parenthesized_expression" and node.named_child_count == 1:
        node = node.named_children[0]
    return node


def declared_name(declarator: Node) -> tuple[Node, list[str]]:
    """The name in a declarator, and the kinds of declarator around it, outermost first."""
    wrappers = []
    while declarator.type.endswith("_declarator") and declarator.named_children:
        wrappers.append(declarator.type.removesuffix("_declarator"))
        declarator = declarator.child_by_field_name("declarator") or declarator.named_children[-1]
    return declarator, [kind for kind in wrappers if kind not in ("init", "parenthesized")]


def qualifiers(declaration: Node) -> set[str]:
    kinds = ("type_qualifier", "storage_class_specifier")
    return {text_of(child) for child in declaration.children if child.type in kinds}


def _declarations(scope: Node) -> Iterator[tuple[Node, Node]]:
    """The declarators and enumerators directly in a scope, each with its declaration."""
    if scope.type == "for_range_loop":
        yield from ((each, scope) for each in scope.children_by_field_name("declarator"))
    if scope.type in ("function_definition", "lambda_expression"):
        declarator = scope.child_by_field_name("declarator")
        inside = descendants(declarator) if declarator else ()
        for parameters in (node for node in inside if node.type == "parameter_list"):
            yield from _declarations(parameters)
    for child in scope.named_children:
        kind = child.type
        if kind == "enumerator":
            yield child.named_children[0], child
        elif kind in _HOLDERS or kind == "enum_specifier":
            if kind != "enum_specifier" or child.children[1].type not in ("class", "struct"):
                yield from _declarations(child)
        elif kind.endswith("declaration") or kind in ("function_definition", "type_definition"):
            yield from ((each, child) for each in child.children_by_field_name("declarator"))
            specifier = child.child_by_field_name("type")
            if specifier and specifier.type == "enum_specifier":
                yield from _declarations(specifier)


def _has_unseen_names(scope: Node) -> bool:
    """A member function sees its class and bases before it sees the file's globals."""
    if scope.type in ("class_specifier", "struct_specifier"):
        return any(child.type == "base_class_clause" for child in scope.children)
    declarator = scope.type == "function_definition" and scope.child_by_field_name("declarator")
    return bool(declarator and declared_name(declarator)[0].type == "qualified_identifier")

"""Syntax trees of C and C++ from tree-sitter, which needs no headers and survives errors."""

from collections.abc import Iterator, Sequence
from functools import cache

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from ompt_lint.source.c.tokens import Token


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


def parse(tokens: Sequence[Token]) -> Node:
    """Each token gets a line, so that a node's rows are indices into `tokens`."""
    lines = (_one_line(token.text) if token.kind == "string" else token.text for token in tokens)
    return _parser().parse("\n".join(lines).encode()).root_node


def _one_line(literal: str) -> str:
    return '""' if literal.endswith('"') else literal.replace("\n", "")


def first_row(node: Node) -> int:
    return node.start_point[0]


def last_row(node: Node) -> int:
    return node.end_point[0]


def leaf_at(root: Node, row: int) -> Node:
    return root.descendant_for_point_range((row, 0), (row, 1)) or root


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

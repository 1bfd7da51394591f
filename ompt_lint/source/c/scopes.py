"""Finds the declaration that a name refers to, in a syntax tree."""

from collections.abc import Iterator

from tree_sitter import Node

from ompt_lint.source.c.tree import ancestors, declared_name, descendants, text_of

_HOLDERS = (
    "parameter_list",
    "template_parameter_list",
    "condition_clause",
    "init_statement",
    "case_statement",
    "labeled_statement",
    "enumerator_list",
)


class Scopes:
    def __init__(self) -> None:
        self._scopes: dict[int, dict[str, list[tuple[Node, Node]]]] = {}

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

"""Finds the constants that a file instantiates a function template with."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tree_sitter import Node

from ompt_lint.source.c.evaluator import Expr
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.tree import ancestors, declared_name, first_row, leaf_at, text_of
from ompt_lint.source.loops.c_values import Values

MAX_INSTANTIATIONS = 16


def instantiations(
    site: Node, root: Node, code: Sequence[Token], values: Values
) -> list[dict[str, Expr]]:
    """Empty where overloads or `if constexpr` could keep an argument from reaching `site`."""
    function = next((node for node in ancestors(site) if node.type == "function_definition"), None)
    template = function and function.parent
    declarator = function and function.child_by_field_name("declarator")
    parameters = template and template.child_by_field_name("parameters")
    if not declarator or not parameters or _is_discardable(site):
        return []
    name = declared_name(declarator)[0]
    rows = (row for row, token in enumerate(code) if token.text == text_of(name))
    uses = [leaf_at(root, row).parent for row in rows if row != first_row(name)]
    calls = [use for use in uses if use and use.parent and use.type == "template_function"]
    if len(calls) < len(uses) or any(_parent_type(use) != "call_expression" for use in calls):
        return []
    bindings = (
        dict(_bind(parameters, call, values)) for call in calls if not _is_discardable(call)
    )
    distinct = {tuple(binding.items()): binding for binding in bindings if binding}
    return list(islice(distinct.values(), MAX_INSTANTIATIONS))


def _parent_type(node: Node) -> str:
    return node.parent.type if node.parent else ""


def _is_discardable(node: Node) -> bool:
    tests = (above for above in ancestors(node) if above.type == "if_statement")
    return any(test.children[1].type == "constexpr" for test in tests)


def _bind(parameters: Node, call: Node, values: Values) -> Iterator[tuple[str, Expr]]:
    arguments = call.named_children[-1].named_children
    for parameter, argument in zip(parameters.named_children, arguments, strict=False):
        if name := parameter.child_by_field_name("declarator"):
            value = values.of(argument)
            if value.value is not None:
                yield text_of(name), value

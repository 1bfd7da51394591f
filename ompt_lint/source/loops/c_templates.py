"""Finds the constants that a file instantiates a function template with."""

from collections.abc import Iterator
from itertools import islice

from tree_sitter import Node

from ompt_lint.source.c.evaluator import Expr
from ompt_lint.source.c.tree import ancestors, declared_name, first_row, text_of
from ompt_lint.source.loops.c_values import Values

MAX_INSTANTIATIONS = 16


def instantiations(site: Node, values: Values) -> list[dict[str, Expr]]:
    """Empty where overloads or `if constexpr` could keep an argument from reaching `site`."""
    function = next((node for node in ancestors(site) if node.type == "function_definition"), None)
    template = function and function.parent
    declarator = function and function.child_by_field_name("declarator")
    parameters = template and template.child_by_field_name("parameters")
    if not declarator or not parameters or _is_discardable(site):
        return []
    name = declared_name(declarator)[0]
    rows = (row for row, token in enumerate(values.tokens) if token.text == text_of(name))
    uses = [values.leaf_at(row).parent for row in rows if row != first_row(name)]
    named = [use for use in uses if use and use.type == "template_function"]
    calls = [use for use in named if use.parent and use.parent.type == "call_expression"]
    if len(calls) < len(uses):
        return []
    bindings = (
        dict(_bind(parameters, call, values)) for call in calls if not _is_discardable(call)
    )
    distinct = {tuple(binding.items()): binding for binding in bindings if binding}
    return list(islice(distinct.values(), MAX_INSTANTIATIONS))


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

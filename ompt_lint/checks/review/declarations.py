"""Null pointers and variable names."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from ompt_lint.checks.registry import Hits, check
from ompt_lint.checks.review.context import ReviewContext
from ompt_lint.source.c.tokens import Token
from ompt_lint.source.c.tree import ancestors, declared_name, qualifiers, text_of
from ompt_lint.source.review.code import Configuration
from ompt_lint.source.review.conventions import naming_options, profile

_KINDS = {
    "declaration": "Variable",
    "for_range_loop": "Variable",
    "parameter_declaration": "Parameter",
    "optional_parameter_declaration": "Parameter",
    "field_declaration": "Member",
}


@check("review/null-pointer")
def null_pointer(context: ReviewContext) -> Hits:
    for configuration in context.configurations if context.is_cxx else ():
        for node in configuration.nodes("null", "number_literal"):
            if (token := configuration.token(node)).text not in ("NULL", "0"):
                continue
            # Elsewhere NULL may stand for an integer or pick an overload, so it gets no fix.
            if _meets_pointer(node, configuration):
                yield context.hit(token, fix="nullptr", literal=token)
            elif token.text == "NULL":
                yield context.hit(token, literal=token)


def _is_pointer(declarator: Node | None, around: tuple[str, ...] = ()) -> bool:
    wrappers = declared_name(declarator)[1] if declarator else []
    return wrappers[-len(around) - 1 :] == ["pointer", *around]


def _meets_pointer(literal: Node, configuration: Configuration) -> bool:
    parent = literal.parent
    if parent is None or parent.has_error:
        return False
    field = parent.child_by_field_name
    if parent.type in ("init_declarator", "optional_parameter_declaration", "field_declaration"):
        return _is_pointer(field("declarator"))
    if parent.type == "cast_expression":
        return text_of(field("type")).endswith("*")
    if parent.type == "return_statement":
        functions = ("function_definition", "lambda_expression")
        function = next((node for node in ancestors(parent) if node.type in functions), parent)
        return _is_pointer(function.child_by_field_name("declarator"), ("function",))
    if text_of(field("operator")) in ("=", "==", "!="):
        other = next(side for side in parent.named_children if side != literal)
        entry = other.type == "identifier" and configuration.declaration(text_of(other), other)
        return bool(entry and not entry[1].has_error and _is_pointer(entry[0]))
    return False


@check("review/variable-name")
def variable_name(context: ReviewContext) -> Hits:
    options = naming_options(context.workspace, context.file.path)
    if not context.code or options == {} or (options is None and not context.is_cxx):
        return
    names = {pair for each in context.configurations for pair in _variables(each)}
    is_stated = options is not None
    options = options or {f"{kind}Case": profile()["variable_case"] for kind in _KINDS.values()}
    hits = []
    for kind, token in names:
        case = options.get(f"{kind}Case", "")
        prefix, suffix = (options.get(f"{kind}{end}", "") for end in ("Prefix", "Suffix"))
        pattern = f"{re.escape(prefix)}{profile()['cases'].get(case, '.*')}{re.escape(suffix)}"
        ignored = options.get(f"{kind}IgnoredRegexp", "")
        if not re.fullmatch(pattern, token.text) and not re.fullmatch(ignored, token.text):
            style = f"{prefix}{case}{suffix}"
            hits.append(context.hit(token, kind=kind.lower(), style=style))
    # With no .clang-tidy, a file that mostly does otherwise has a convention of its own.
    if is_stated or 2 * len(hits) <= len(names):
        yield from hits


def _variables(configuration: Configuration) -> Iterator[tuple[str, Token]]:
    for node in configuration.nodes(*_KINDS):
        holder = node.parent
        if holder is None or holder.type in ("template_parameter_list", "ERROR"):
            continue
        marks = qualifiers(node)
        if (node.has_error and node.type != "for_range_loop") or "extern" in marks:
            continue
        for declarator in node.children_by_field_name("declarator"):
            name, wrappers = declared_name(declarator)
            if name.type in ("identifier", "field_identifier") and "function" not in wrappers:
                token = configuration.token(name)
                if not token.text.startswith("_"):  # reserved names belong to an ABI
                    yield "Variable" if "static" in marks else _KINDS[node.type], token

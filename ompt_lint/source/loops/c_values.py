"""Gives C and C++ expressions their meaning, from the declarations in scope."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from tree_sitter import Node

from ompt_lint.source.c.tokens import Token, code_tokens, integer_value
from ompt_lint.source.c.tree import (
    ancestors,
    declared_name,
    descendants,
    parse,
    qualifiers,
    text_of,
    unparenthesized,
)
from ompt_lint.source.loops import expressions as ex
from ompt_lint.source.loops.expressions import Expr, Type

_STATEMENT_KEYWORDS = frozenset(
    {"break", "case", "continue", "do", "else", "for", "goto", "if", "return", "switch", "while"}
)
_UNSIGNED = re.compile(r"unsigned\b.*|size_t|u(int\w*|char|short|long)")
_SIGNED = re.compile(r"((signed|short|long|int|char|bool) ?)+|int\w+_t|ssize_t|ptrdiff_t")
_HOLDERS = (
    "parameter_list",
    "template_parameter_list",
    "condition_clause",
    "init_statement",
    "case_statement",
    "labeled_statement",
    "enumerator_list",
)
_SIZES = ("sizeof_expression", "alignof_expression", "offsetof_expression")
_call_open, _call_close = code_tokens("int _ = f("), code_tokens(");")


def declarations(scope: Node) -> Iterator[tuple[Node, Node]]:
    """The declarators and enumerators directly in a scope, each with its declaration."""
    if scope.type == "for_range_loop":
        yield from ((each, scope) for each in scope.children_by_field_name("declarator"))
    if scope.type in ("function_definition", "lambda_expression"):
        declarator = scope.child_by_field_name("declarator")
        inside = descendants(declarator) if declarator else ()
        for parameters in (node for node in inside if node.type == "parameter_list"):
            yield from declarations(parameters)
    for child in scope.named_children:
        kind = child.type
        if kind == "enumerator":
            yield child.named_children[0], child
        elif kind in _HOLDERS or kind == "enum_specifier":
            if kind != "enum_specifier" or child.children[1].type not in ("class", "struct"):
                yield from declarations(child)
        elif kind.endswith("declaration") or kind in ("function_definition", "type_definition"):
            yield from ((each, child) for each in child.children_by_field_name("declarator"))
            specifier = child.child_by_field_name("type")
            if specifier and specifier.type == "enum_specifier":
                yield from declarations(specifier)


class Values:
    """`bound` holds the arguments of one instantiation of a template."""

    def __init__(self, is_cxx: bool, may_be_macro: Callable[[str], bool]) -> None:
        self.bound: Mapping[str, Expr] = {}
        self._is_cxx = is_cxx
        self._may_be_macro = may_be_macro
        self._scopes: dict[int, dict[str, list[tuple[Node, Node]]]] = {}
        self._meanings: dict[tuple[int, tuple[Expr, ...]], Expr] = {}

    def listed(self, tokens: Sequence[Token], site: Node) -> list[Expr] | None:
        if any(token.text in _STATEMENT_KEYWORDS for token in tokens):
            return None
        root = parse([*_call_open, *tokens, *_call_close])
        arguments = next((node for node in descendants(root) if node.type == "argument_list"), None)
        if root.has_error or arguments is None:
            return None
        return [self.of(argument, site) for argument in arguments.named_children]

    def declaration(self, name: str, site: Node) -> tuple[Node, Node] | None:
        for scope in ancestors(site):
            if scope.id not in self._scopes:
                table = self._scopes[scope.id] = {}
                for entry in declarations(scope):
                    table.setdefault(text_of(declared_name(entry[0])[0]), []).append(entry)
            for entry in reversed(self._scopes[scope.id].get(name, ())):
                if entry[0].start_byte < site.start_byte or scope.type == "field_declaration_list":
                    return entry
            if _has_unseen_names(scope):
                break
        return None

    def hides_macro(self, node: Node) -> bool:
        """Whether the statement or expression is, or calls, a name that may be a macro."""
        if node.type == "expression_statement" and node.named_children:
            node = node.named_children[0]
        name = node.child_by_field_name("function") or node
        return name.type == "identifier" and self.named(text_of(name), node).op == ex.MACRO

    def of(self, node: Node, site: Node | None = None) -> Expr:
        node = unparenthesized(node)
        site = site or node
        kind, text, field = node.type, text_of(node), node.child_by_field_name
        op = text_of(field("operator"))
        if kind == "identifier":
            return self.named(text, site)
        if kind == "number_literal":
            return _literal(text.replace(" ", ""))
        if kind in ("true", "false"):
            return ex.number(kind == "true")
        if kind in _SIZES or kind == "char_literal":
            return Expr(ex.CONSTANT, text, type="unsigned")
        if kind == "string_literal":
            return Expr(ex.UNKNOWN, text, type="other")
        parts = [self.of(child, site) for child in _operands(node)]
        if kind == "binary_expression" and op in ex.OPERATORS and len(parts) == 2:
            return ex.combine(parts[0], op, parts[1])
        if kind == "unary_expression" and op in ("+", "-", "!", "~") and parts:
            left, op = {"!": (0, "=="), "~": (-1, "-")}.get(op, (0, op))
            return ex.combine(ex.number(left), op, parts[0])
        if kind == "conditional_expression" and len(parts) == 3 and parts[0].value is not None:
            return parts[1] if parts[0].value else parts[2]
        if kind == "cast_expression" and parts:
            return _converted(parts[0], text_of(field("type")))
        if kind in ("initializer_list", "argument_list") and len(parts) == 1:
            return parts[0]
        op = ex.UNKNOWN
        if kind == "call_expression" and (callee := field("function")):
            if callee.type == "primitive_type" and len(parts) == 1:
                return _converted(parts[0], text_of(callee))
            if text_of(callee).startswith("static_cast <") and parts:
                return _converted(parts[-1], text_of(callee)[13:-1].strip())
            if callee.type == "identifier" and parts[0].op in (ex.MACRO, ex.VARIABLE):
                op = parts[0].op
        elif kind == "subscript_expression" or (kind == "field_expression" and not self._is_cxx):
            op = ex.VARIABLE if parts and parts[0].op == ex.VARIABLE else op
        return Expr(op, re.sub(r" ?([][().,]|->|::) ?", r"\1", text), tuple(parts))

    def named(self, name: str, site: Node) -> Expr:
        entry = self.declaration(name, site)
        if entry is None:
            return Expr(ex.MACRO if self._may_be_macro(name) else ex.UNKNOWN, name)
        key = (entry[0].id, tuple(self.bound.values()))
        if key not in self._meanings:
            self._meanings[key] = Expr(ex.UNKNOWN, name)  # what a self-reference sees
            self._meanings[key] = self._meaning(name, *entry)
        return self._meanings[key]

    def _meaning(self, name: str, declarator: Node, declaration: Node) -> Expr:
        unknown = Expr(ex.UNKNOWN, name)
        holder = declaration.parent
        if declaration.type == "enumerator":
            return self._enumerator(name, declaration)
        if holder and holder.type == "template_parameter_list":
            return self.bound.get(name) or Expr(ex.CONSTANT, name, type="integer")
        is_function = declaration.type == "function_definition"
        if declaration.type == "type_definition" or (declaration.has_error and not is_function):
            return unknown
        specifier = declaration.child_by_field_name("type")
        spelt = text_of(specifier)
        wrappers = declared_name(declarator)[1]
        marks = qualifiers(declaration)
        is_const = not marks.isdisjoint(("const", "constexpr", "consteval"))
        of_type = _type_named(spelt)
        is_record = specifier is not None and specifier.type == "struct_specifier"
        if is_record and (not self._is_cxx or ("{" in spelt and "operator" not in spelt)):
            of_type = "other"
        if set(wrappers) - {"reference"}:
            of_type = "other"
        varying = Expr(ex.VARIABLE, name, type=of_type)
        value = declarator.child_by_field_name("value") or declaration.child_by_field_name(
            "default_value"
        )
        if "parameter" in declaration.type or declaration.type == "for_range_loop":
            return varying
        if wrappers:
            is_overloadable = "function" in wrappers and self._is_cxx
            is_plain = not is_const and "reference" not in wrappers and not is_overloadable
            return varying if is_plain else replace(unknown, type=of_type)
        if not is_const:  # but a typedef may bring the `const`
            return varying if of_type or not value or spelt == "auto" else unknown
        if value is None or (declaration.type == "field_declaration" and "static" not in marks):
            return replace(unknown, type=of_type)
        initial = self.of(value)
        if initial.is_constant:
            is_deduced = spelt == "auto" or (of_type is None and initial.value == 0)
            converted = initial if is_deduced else _converted(initial, spelt)
            is_known = converted.value is not None
            return converted if is_known else Expr(ex.CONSTANT, name, type=converted.type)
        return varying if initial.is_constant is False else replace(unknown, type=of_type)

    def _enumerator(self, name: str, enumerator: Node) -> Expr:
        distance = 0
        current: Node | None = enumerator
        while current and not current.child_by_field_name("value"):
            current, distance = current.prev_named_sibling, distance + 1
        given = current and current.child_by_field_name("value")
        start = self.of(given).value if given else -1
        if start is None:
            return Expr(ex.CONSTANT, name, type="integer")
        return ex.number(start + distance)


def _has_unseen_names(scope: Node) -> bool:
    """A member function sees its class and bases before it sees the file's globals."""
    if scope.type in ("class_specifier", "struct_specifier"):
        return any(child.type == "base_class_clause" for child in scope.children)
    declarator = scope.type == "function_definition" and scope.child_by_field_name("declarator")
    return bool(declarator and declared_name(declarator)[0].type == "qualified_identifier")


def _operands(node: Node) -> Iterator[Node]:
    if node.type in ("qualified_identifier", "lambda_expression", "template_function"):
        return
    for child in node.named_children:
        if child.type in ("argument_list", "subscript_argument_list"):
            yield from child.named_children
        elif child.type not in ("type_descriptor", "primitive_type", "field_identifier"):
            yield child


def _literal(text: str) -> Expr:
    digits = text.lstrip("+-")
    value = integer_value(digits)
    if value is None:
        is_real = re.fullmatch(r"[\d.]+([eE][-+]?\d+)?[fFlL]?", digits)
        return Expr(ex.CONSTANT, text, type="real" if is_real else None)
    literal = ex.number(value, "unsigned" if "u" in digits.lower() else "integer")
    return ex.negate(literal) if text.startswith("-") else literal


def _type_named(spelt: str) -> Type | None:
    spelt = spelt.removeprefix("const ").removeprefix("std :: ")
    if spelt in ("float", "double", "long double"):
        return "real"
    if spelt.endswith("*"):
        return None
    if _UNSIGNED.fullmatch(spelt):
        return "unsigned"
    return "integer" if _SIGNED.fullmatch(spelt) else None


def _converted(operand: Expr, spelt: str) -> Expr:
    of_type = _type_named(spelt)
    if operand.value is None:
        return replace(operand, type=of_type)
    is_narrow = of_type is None or re.search(r"char|short|8|16", spelt)
    limit = 2 if "bool" in spelt else 128 if is_narrow else 1 << 31
    lowest = -limit if of_type == "integer" and not is_narrow and limit > 2 else 0
    if of_type != "real" and lowest <= operand.value < limit:
        return replace(operand, type=of_type)
    return Expr(ex.CONSTANT, operand.text, type=of_type)

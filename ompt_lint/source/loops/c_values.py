"""Gives C and C++ expressions their meaning, from the declarations in scope."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace
from tree_sitter import Node

from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.evaluator import Expr, converted, type_named
from ompt_lint.source.c.expressions import Tokens
from ompt_lint.source.c.tree import Tree, declared_name, qualifiers, text_of

_TRUTHS = {"false": ev.ZERO, "true": ev.ONE}


class Values(Tree):
    """`bound` holds the arguments of one instantiation of a template."""

    def __init__(self, code: Tokens, is_cxx: bool, may_be_macro: Callable[[str], bool]) -> None:
        super().__init__(code)
        self.bound: Mapping[str, Expr] = {}
        self._is_cxx = is_cxx
        self._may_be_macro = may_be_macro
        self._meanings: dict[tuple[int, tuple[Expr, ...]], Expr] = {}

    def at(self, site: Node, tokens: Tokens) -> Expr:
        language = "c++" if self._is_cxx else "c"
        return ev.value_of(tokens, lambda name: self.named(name, site), language)

    def of(self, node: Node) -> Expr:
        tokens = self.tokens_of(node)
        return self.at(node, tokens[1:-1] if node.type == "initializer_list" else tokens)

    def hides_macro(self, node: Node) -> bool:
        """Whether the statement or expression is, or calls, a name that may be a macro."""
        if node.type == "expression_statement" and node.named_children:
            node = node.named_children[0]
        name = node.child_by_field_name("function") or node
        return name.type == "identifier" and self.named(text_of(name), node).op == ev.MACRO

    def named(self, name: str, site: Node) -> Expr:
        entry = self.declaration(name, site)
        if entry is None:
            kind = ev.MACRO if self._may_be_macro(name) else ev.UNKNOWN
            return _TRUTHS.get(name) or Expr(kind, name)
        key = (entry[0].id, tuple(self.bound.values()))
        if key not in self._meanings:
            self._meanings[key] = Expr(ev.UNKNOWN, name)  # what a self-reference sees
            self._meanings[key] = self._meaning(name, *entry)
        return self._meanings[key]

    def _meaning(self, name: str, declarator: Node, declaration: Node) -> Expr:
        unknown = Expr(ev.UNKNOWN, name)
        holder = declaration.parent
        if declaration.type == "enumerator":
            return self._enumerator(name, declaration)
        if holder and holder.type == "template_parameter_list":
            return self.bound.get(name) or Expr(ev.CONSTANT, name, type="integer")
        is_function = declaration.type == "function_definition"
        if declaration.type == "type_definition" or (declaration.has_error and not is_function):
            return unknown
        specifier = declaration.child_by_field_name("type")
        spelt = text_of(specifier)
        wrappers = declared_name(declarator)[1]
        marks = qualifiers(declaration)
        is_const = not marks.isdisjoint(("const", "constexpr", "consteval"))
        of_type = type_named(spelt)
        is_record = specifier is not None and specifier.type == "struct_specifier"
        if is_record and (not self._is_cxx or ("{" in spelt and "operator" not in spelt)):
            of_type = "other"
        if set(wrappers) - {"reference"}:
            of_type = "other"
        varying = Expr(ev.VARIABLE, name, type=of_type)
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
            held = initial if is_deduced else converted(initial, spelt)
            return held if held.value is not None else Expr(ev.CONSTANT, name, type=held.type)
        return varying if initial.is_constant is False else replace(unknown, type=of_type)

    def _enumerator(self, name: str, enumerator: Node) -> Expr:
        distance = 0
        current: Node | None = enumerator
        while current and not current.child_by_field_name("value"):
            current, distance = current.prev_named_sibling, distance + 1
        given = current and current.child_by_field_name("value")
        start = self.of(given).value if given else -1
        if start is None:
            return Expr(ev.CONSTANT, name, type="integer")
        return ev.number(start + distance)

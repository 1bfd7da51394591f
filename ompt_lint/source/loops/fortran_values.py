"""Gives Fortran expressions their meaning, from the declarations in scope."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from fparser.two import Fortran2003
from fparser.two.parser import ParserFactory
from fparser.two.utils import Base, FparserException, walk

from ompt_lint.source.loops import expressions as ex
from ompt_lint.source.loops.expressions import Expr, Type

_TYPES: dict[str, Type] = {"integer": "integer", "real": "real", "double": "real"}
_TYPE_DECLARATION = re.compile(r"(integer|real|double)\b|doubleprecision")
_USE = re.compile(r"use\b\s*(?:,\s*\w+)?\s*(?:::)?\s*(\w+)\s*(?:,\s*only\s*:(.*)|(,.*))?$")


@cache
def _prepare_grammar() -> None:
    ParserFactory().create(std="f2008")


def parsed(rule: str, text: str) -> Any:
    """`text` as one of the Fortran standard's syntax rules, or None."""
    _prepare_grammar()
    try:
        return getattr(Fortran2003, rule)(text)
    except (FparserException, AssertionError, IndexError, KeyError):
        return None


@dataclass
class Scope:
    """Declarations are kept as text, and parsed only when one of their names is asked for."""

    host: "Scope | None" = None
    modules: dict[str, "Scope"] = field(default_factory=dict)
    arguments: frozenset[str] = frozenset()
    statements: list[str] = field(default_factory=list)
    _meanings: dict[str, Expr | None] = field(default_factory=dict)

    def listed(self, text: str, is_macro: Callable[[str], bool]) -> list[Expr] | None:
        node = parsed("Actual_Arg_Spec_List", text)
        if node is None:
            return None
        items = node.items if type(node).__name__.endswith("_List") else [node]
        values = [self.value(item) for item in items]
        return [replace(each, op=ex.MACRO) if is_macro(each.text) else each for each in values]

    def value(self, node: Any) -> Expr:
        kind, text = type(node).__name__, str(node).lower()
        items: Any = getattr(node, "items", ())
        if kind == "Name":
            return self.named(text) or Expr(ex.UNKNOWN, text)
        if kind in ("Int_Literal_Constant", "Signed_Int_Literal_Constant"):
            return ex.number(int(items[0]))
        if kind.endswith("_Literal_Constant"):
            return Expr(ex.CONSTANT, text, type="real" if "Real" in kind else "other")
        if kind == "Parenthesis":
            return self.value(items[1])
        if kind == "Level_2_Unary_Expr":
            return ex.combine(ex.ZERO, items[0], self.value(items[1]))
        if len(items) == 3 and isinstance(items[1], str) and items[1] in ex.OPERATORS:
            return ex.combine(self.value(items[0]), items[1], self.value(items[2]))
        if kind == "Intrinsic_Function_Reference" and isinstance(items[1], Base):
            op = {"min": "min", "max": "max", "mod": "%"}.get(str(items[0]).lower())
            if op and len(items[1].items) == 2:
                return ex.combine(self.value(items[1].items[0]), op, self.value(items[1].items[1]))
        if kind == "Data_Ref":  # a component may share a loop variable's name
            return Expr(ex.UNKNOWN, text)
        keywords = {id(spec.items[0]) for spec in walk(node, Fortran2003.Actual_Arg_Spec)}
        names = (name for name in walk(node, Fortran2003.Name) if id(name) not in keywords)
        return Expr(ex.UNKNOWN, text, tuple(Expr(ex.UNKNOWN, str(name).lower()) for name in names))

    def named(self, name: str) -> Expr | None:
        if name not in self._meanings:
            self._meanings[name] = None  # what a self-reference sees
            self._meanings[name] = self._declared(name) or self._inherited(name)
        return self._meanings[name]

    def _declared(self, name: str) -> Expr | None:
        found = Expr(ex.VARIABLE, name) if name in self.arguments else None
        word = re.compile(rf"\b{re.escape(name)}\b")
        for text in filter(word.search, self.statements):
            if text.startswith("parameter"):
                for definition in walk(
                    parsed("Parameter_Stmt", text), Fortran2003.Named_Constant_Def
                ):
                    if str(definition.items[0]) == name:
                        return self._constant(
                            name, definition.items[1], found.type if found else None
                        )
            elif _TYPE_DECLARATION.match(text):
                statement = parsed("Type_Declaration_Stmt", text)
                if statement is None:
                    return Expr(ex.UNKNOWN, name)
                of_type = next(of for start, of in _TYPES.items() if text.startswith(start))
                for entity in statement.items[2].items:
                    if str(entity.items[0]) != name:
                        continue
                    if "PARAMETER" in str(statement.items[1]) and entity.items[3]:
                        return self._constant(name, entity.items[3].items[1], of_type)
                    found = Expr(ex.VARIABLE, name, type=of_type)
        return found

    def _constant(self, name: str, node: Any, of_type: Type | None) -> Expr:
        value = self.value(node)
        if value.value is not None and of_type != "real":
            return value
        return Expr(ex.CONSTANT, name, type=of_type)

    def _inherited(self, name: str) -> Expr | None:
        is_open = False
        for use in filter(None, map(_USE.match, self.statements)):
            lists = f"{use[2] or ''}{use[3] or ''}"
            if use[2] is not None and name not in re.findall(r"\w+", lists):
                continue
            module = self.modules.get(use[1]) if "=>" not in lists else None
            if module and (meaning := module.named(name)):
                return meaning
            is_open |= module is None and use[1] != "omp_lib"
        return self.host.named(name) if self.host and not is_open else None

"""Gives Fortran expressions their meaning, from the declarations in scope."""

import re
from collections.abc import Container

from msgspec import Struct, field

from ompt_lint.source.c import evaluator as ev
from ompt_lint.source.c.evaluator import Expr, Type
from ompt_lint.source.c.tokens import Token, split_at

_TYPES: dict[str, Type] = {"integer": "integer", "real": "real", "double": "real"}
_DECLARATION = re.compile(r"(?:integer|real|parameter)\b|double(?=\s*precision)")
_TOKEN = re.compile(
    r"""(?P<text>'[^']*'|"[^"]*"|\.(?:true|false)\.)|(?P<name>[a-z_]\w*)|(?P<member>%\s*\w+)"""
    r"|0*(?P<whole>\d++)(?![.ed])(?:_\w+)?|(?P<number>\.?\d(?:[ed][-+]|[\w.])*)"
    r"|(?P<punct>\*\s*\*|::|[<>=/]=|\S)"
)
_USE = re.compile(r"use\b\s*(?:,\s*\w+)?\s*(?:::)?\s*(\w+)\s*(?:,\s*only\s*:(.*)|(,.*))?$")


def fortran_tokens(text: str) -> list[Token]:
    """In a form that the parser of expressions takes: 007_8 is 7, and %b is no remainder."""
    kinds = ((match.lastgroup or "", match) for match in _TOKEN.finditer(text))
    return [Token(kind, match[kind].replace(" ", ""), match.start()) for kind, match in kinds]


class Scope(Struct):
    """Declarations are kept as text, and parsed only when one of their names is asked for."""

    host: "Scope | None" = None
    modules: dict[str, "Scope"] = field(default_factory=dict)
    arguments: frozenset[str] = frozenset()
    statements: list[str] = field(default_factory=list)
    _meanings: dict[str, Expr | None] = field(default_factory=dict)

    def listed(self, text: str, macros: Container[str]) -> list[Expr]:
        return [self._value(item, macros) for item in split_at(fortran_tokens(text))]

    def _value(self, tokens: list[Token], macros: Container[str] = ()) -> Expr:
        def named(name: str) -> Expr:
            known = Expr(ev.MACRO, name) if name in macros else self.named(name)
            return known or Expr(ev.UNKNOWN, name)

        return ev.value_of(tokens, named, "fortran")

    def named(self, name: str) -> Expr | None:
        if name not in self._meanings:
            self._meanings[name] = None  # what a self-reference sees
            self._meanings[name] = self._declared(name) or self._inherited(name)
        return self._meanings[name]

    def _declared(self, name: str) -> Expr | None:
        found = Expr(ev.VARIABLE, name) if name in self.arguments else None
        for start in filter(None, (_DECLARATION.match(s) for s in self.statements if name in s)):
            *attributes, entities = split_at(fortran_tokens(start.string), "::")
            if start[0] == "parameter":
                attributes, entities = [entities[:1]], entities[2:-1]
            is_constant = any(word.text == "parameter" for words in attributes for word in words)
            for target, *initial in (split_at(each, "=") for each in split_at(entities) if each):
                if len(split_at(target, name)) == 1:  # Not its name, if perhaps in its bounds.
                    continue
                of_type = _TYPES.get(start[0]) or (found.type if found else None)
                if is_constant and initial:
                    value = self._value(initial[0])
                    is_known = value.value is not None and of_type != "real"
                    return value if is_known else Expr(ev.CONSTANT, name, type=of_type)
                found = Expr(ev.VARIABLE, name, type=of_type)
        return found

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

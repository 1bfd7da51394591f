"""Macro definitions and their expansion, on tokens."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from ompt_lint.errors import InputError
from ompt_lint.source.c.logic import ALWAYS, Condition
from ompt_lint.source.c.tokens import Token, closing_index, directive_tokens
from ompt_lint.source.sieve import containing

MAX_EXPANDED_TOKENS = 500_000
_DEFINITION = re.compile(r"#\s*(define|undef)\s+(\w+)(\(?)")
_WORD = re.compile(r"\w+")


class Expanded(Token, frozen=True):
    """A token from a macro's body. Its offset is that of the macro's use."""


class Macro(Struct, frozen=True, dict=True):
    name: str
    directive: Token
    function_like: bool
    condition: Condition = ALWAYS

    @classmethod
    def defined_by(cls, directive: Token, condition: Condition = ALWAYS) -> "Macro | None":
        match = _DEFINITION.match(directive.text)
        if not match or match[1] != "define":
            return None
        return cls(match[2], directive, bool(match[3]), condition)

    @classmethod
    def from_option(cls, define: str) -> "Macro | None":
        """For what follows -D."""
        name, equals, value = define.partition("=")
        return cls.defined_by(Token("directive", f"#define {name} {value if equals else 1}", 0))

    @cached_property
    def _parts(self) -> tuple[Token, list[Token], list[Token]]:
        _, name, *rest = directive_tokens(self.directive)
        end = (closing_index(rest, 0) or 0) if self.function_like else -1
        return name, rest[1 : max(end, 0)], rest[end + 1 :]

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.directive.text))

    @cached_property
    def pastes(self) -> bool:
        """Whether its body has # or ##."""
        return any(token.text in ("#", "##") for token in self.body)

    @property
    def name_token(self) -> Token:
        return self._parts[0]

    @property
    def body(self) -> list[Token]:
        return self._parts[2]

    @cached_property
    def variadic(self) -> bool:
        return any(token.text == "..." for token in self._parts[1])

    @cached_property
    def params(self) -> list[str]:
        written = "".join(token.text for token in self._parts[1]).split(",")
        names = ("__VA_ARGS__" if part == "..." else part.removesuffix("...") for part in written)
        return [name for name in names if name]


def reaching(macros: Sequence[Macro], pattern: str) -> set[str]:
    """The macros whose text has a match, and those that use them."""
    texts = containing(pattern)({macro.directive.text for macro in macros})
    names = {macro.name for macro in macros if macro.directive.text in texts}
    added = names
    while added := {m.name for m in macros if not added.isdisjoint(m.words)} - names:
        names = names | added
    return names


def expand(tokens: Sequence[Token], macros: Iterable[Macro], only: Container[str]) -> list[Token]:
    """Expands the macros named in `only`, obeying the #define and #undef among the tokens."""
    return Expander(macros, only).run(tokens)


class Expander:
    """Keeps the definitions that one `run` leaves for the next."""

    def __init__(self, macros: Iterable[Macro], only: Container[str]) -> None:
        self._table = {macro.name: macro for macro in macros if macro.name in only}
        self._only = only
        self._budget = MAX_EXPANDED_TOKENS

    def run(self, tokens: Sequence[Token], active: frozenset[str] = frozenset()) -> list[Token]:
        result: list[Token] = []
        done, only = 0, self._only
        for index in [i for i, t in enumerate(tokens) if t.text in only or t.kind == "directive"]:
            if index < done:  # It was among a macro's arguments.
                continue
            result += tokens[done : index + 1]
            done = index + 1
            if tokens[index].kind == "directive":
                self._obey(tokens[index])
            macro = self._table.get(tokens[index].text)
            while macro and macro.name not in active and (call := _call(macro, tokens, done)):
                arguments, done = call
                body = self._substitute(macro, result.pop(), arguments, active)
                self._budget -= len(body) + 1
                if self._budget < 0:
                    raise InputError(f"its macros expand to over {MAX_EXPANDED_TOKENS:,} tokens")
                result += (expansion := self.run(body, active | {macro.name}))
                # A macro's name at the very end takes its arguments from the text that follows.
                last = self._table.get(expansion[-1].text) if expansion else None
                macro = last if last and last.function_like and last is not macro else None
        result += tokens[done:]
        return result

    def _obey(self, directive: Token) -> None:
        match = _DEFINITION.match(directive.text)
        if match and match[2] in self._only:
            self._table.pop(match[2], None)
            if macro := Macro.defined_by(directive):
                self._table[macro.name] = macro

    def _substitute(
        self, macro: Macro, use: Token, arguments: list[list[Token]], active: frozenset[str]
    ) -> list[Token]:
        bound: dict[str, list[Token]] = {param: [] for param in macro.params}
        bound.update(zip(macro.params, arguments, strict=False))
        result: list[Token] = []
        offset = use.offset
        if not macro.pastes:
            for token in macro.body:
                if token.text in bound:
                    result += self.run(bound[token.text], active)
                else:
                    result.append(Expanded(token.kind, token.text, offset))
            return result
        texts = ["", *(token.text for token in macro.body), ""]
        left_is_empty = True
        for before, token, after in zip(texts, macro.body, texts[2:], strict=False):
            if token.text == "##" or (token.text == "#" and after in bound):
                continue
            piece: list[Token]
            if token.text not in bound:
                piece = [Expanded(token.kind, token.text, offset)]
            elif before == "#":
                text = " ".join(part.text for part in bound[token.text]).replace('"', '\\"')
                piece = [Token("string", f'"{text}"', use.offset)]
            elif "##" in (before, after):
                piece = bound[token.text]
            else:
                piece = self.run(bound[token.text], active)
            if before == "##" and not left_is_empty and result[-1].text == ",":
                # GNU's `, ## __VA_ARGS__` drops the comma when nothing follows.
                result += piece
                if not piece:
                    result.pop()
            elif before == "##" and not left_is_empty and piece:
                result[-1:] = [_pasted(result[-1], piece[0]), *piece[1:]]
            else:
                result += piece
            left_is_empty = not result or (not piece and (before != "##" or left_is_empty))
        return result


def _pasted(left: Token, right: Token) -> Token:
    written = right if isinstance(left, Expanded) else left
    return type(written)(left.kind, left.text + right.text, written.offset)


def _call(macro: Macro, tokens: Sequence[Token], at: int) -> tuple[list[list[Token]], int] | None:
    """The arguments that start `at`, and where they end; None if the macro is not being called."""
    if not macro.function_like:
        return [], at
    if at == len(tokens) or tokens[at].text != "(" or not (end := closing_index(tokens, at)):
        return None
    arguments: list[list[Token]] = [[]]
    depth, most = 0, len(macro.params) if macro.variadic else None
    for token in tokens[at + 1 : end]:
        if (text := token.text) in ("(", ")"):
            depth += 1 if text == "(" else -1
        if text == "," and depth == 0 and len(arguments) != most:
            arguments.append([])
        else:
            arguments[-1].append(token)
    return arguments, end + 1

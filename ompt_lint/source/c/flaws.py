"""Syntax errors that can be told without knowing what any name means.

A name that may be a macro can stand for anything, so nothing next to one is reported.
"""

from collections.abc import Callable, Container, Iterator
from itertools import pairwise

from ompt_lint.source.c.expressions import looks_like_type
from ompt_lint.source.c.functions import QUALIFIERS, TYPE_WORDS
from ompt_lint.source.c.names import OPERATOR_WORDS
from ompt_lint.source.c.steps import Body, Flaw, Step
from ompt_lint.source.c.tokens import Token

_KEYWORDS = OPERATOR_WORDS | QUALIFIERS | TYPE_WORDS | {
    "decltype", "typeof", "__typeof__", "__attribute__", "__declspec", "alignas", "asm", "__asm__",
    "__asm", "__volatile__", "mutable", "noexcept", "typename", "template", "operator", "auto",
    "_Pragma", "_Alignas", "_Atomic", "__typeof", "__extension__", "__alignof__", "__real__",
    "__imag__", "constexpr", "consteval", "requires", "co_await", "co_yield", "co_return",
}  # fmt: skip
_NEED_RIGHT_OPERAND = frozenset({"||", "==", "!=", ".", "->", "?", "|", "!"})
_NOT_OPERANDS = frozenset({")", ",", "]", "", "||", "&&", "==", "!="})


def flaws(body: Body, is_macro: Callable[[str], bool], constants: Container[str]) -> Iterator[Flaw]:
    """`constants` are names known to be values."""

    def is_plain(token: Token) -> bool:
        return token.text not in _KEYWORDS and not is_macro(token.text)

    yield from body.flaws
    for step in body.steps:
        if step.kind in ("statement", "test"):
            flaw = _first_flaw(step, is_plain, constants)
            if not flaw and step in body.unterminated and _ends_an_expression(step, is_plain):
                flaw = Flaw(step.tokens[-1], "expected ';' after the statement", step.tokens)
            if flaw:
                yield flaw


def _first_flaw(
    step: Step, is_plain: Callable[[Token], bool], constants: Container[str]
) -> Flaw | None:
    tokens = step.tokens
    # Per open parenthesis: where it is, and whether a macro takes what it holds as it is.
    opened: list[tuple[int, bool]] = []
    assigned = False
    for index, (token, following) in enumerate(pairwise((*tokens, Token("", "", 0)))):
        if following.kind == "punct" and token.kind == "name":
            continue  # Most tokens are such, and no flaw shows at them.
        in_macro = bool(opened) and opened[-1][1]
        ends_operand = token.kind == "number" or token.text in constants
        if token.text == "(":
            callee = tokens[index - 1] if index else token
            opened.append((index, in_macro or (callee.kind == "name" and not is_plain(callee))))
        elif token.text == ")" and opened:
            start, _ = opened.pop()
            is_call = start > 0 and tokens[start - 1].kind == "name"
            ends_operand = is_call or not looks_like_type(tokens[start + 1 : index])
            ends_operand &= not (start and tokens[start - 1].text == "]")
        elif token.kind == "name" and following.kind != "punct" and is_plain(token):
            ends_operand |= following.text in constants or (assigned and not opened)
        assigned = (assigned or token.text == "=") and token.text not in (";", "<", "{")
        if in_macro:
            continue
        if ends_operand and following.kind in ("name", "number") and is_plain(following):
            separator = "," if opened else ";"
            return Flaw(token, f"expected '{separator}' before '{following.text}'", tokens)
        dangles = token.text in _NEED_RIGHT_OPERAND or (token.text == "," and bool(opened))
        dangles |= token.text == "&&" and step.kind == "test"
        if dangles and following.text in _NOT_OPERANDS:
            return Flaw(token, f"expected an expression after '{token.text}'", tokens)
    return None


def _ends_an_expression(step: Step, is_plain: Callable[[Token], bool]) -> bool:
    depth = 0
    for token in reversed(step.tokens):
        depth += (token.text == ")") - (token.text == "(")
        if depth == 0 and token.text != "(":
            return token.text != "}" and is_plain(token)
    return False

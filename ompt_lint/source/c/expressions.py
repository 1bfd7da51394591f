"""The one parser of expressions, for `#if` lines, statements and clauses.

It works from the outside in, one operator at a time. A caller stops where it has seen enough, and
what cannot be parsed is simply an operand.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from ompt_lint.source.c.functions import TYPE_KEYWORDS, TYPE_WORDS, closing_angle
from ompt_lint.source.c.tokens import CLOSERS, Token, closing_index, split_at

Tokens = Sequence[Token]
ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "<<=", ">>=")
_LOOSEST_FIRST = (
    ("?", ":", *ASSIGNMENTS), ("||",), ("&&",), ("|",), ("^",), ("&",), ("==", "!="),
    ("<", "<=", ">", ">="), ("<<", ">>"), ("+", "-"), ("*", "/", "%"), ("**",),
)  # fmt: skip
PRECEDENCE = {text: level for level, texts in enumerate(_LOOSEST_FIRST) for text in texts}
STATEMENT_KEYWORDS = frozenset(
    {"if", "else", "for", "while", "do", "switch", "case", "return", "break", "continue", "goto"}
)
_ENDS_OF_TYPES = TYPE_WORDS | {"*"}
_MAX_CHAIN = 100  # Taking a chain apart costs the square of its length.
_PREFIXES = ("!", "~", "+", "-", "*", "&", "++", "--", "sizeof")
_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast", "bit_cast"})
_BRANCH_HINTS = ("LIKELY", "likely", "__builtin_expect")


def outermost(tokens: Tokens) -> tuple[str, Sequence[Tokens]]:
    """The operator that applies last, and its operands; "" and the tokens if there is none.

    `||`, `&&` and `|` give all the operands of a chain, and `?` gives three. A call is `(`, with
    the callee first, and a "cast" has the type first.
    """
    tokens = unwrapped(tokens)
    if len(tokens) < 2:
        return "", [tokens]
    outside = list(_outside_brackets(tokens))
    places = list(_binary_operators(tokens, outside))
    level = min([PRECEDENCE[tokens[at].text] for at in places]) if places else None
    if places and not (level == PRECEDENCE["**"] and tokens[0].text == "-"):
        places = [at for at in places if PRECEDENCE[tokens[at].text] == level]
        operator = tokens[places[0]].text
        if operator == "?":
            depths = accumulate(
                (tokens[at].text == "?") - (tokens[at].text == ":") for at in places
            )
            colons = [at for at, depth in zip(places, depths, strict=True) if depth == 0]
            return ("?", _cut(tokens, [places[0], colons[0]])) if colons else ("", [tokens])
        if operator not in ("||", "&&", "|"):
            if len(places) > _MAX_CHAIN:
                return "", [tokens]
            places = places[:1] if operator in (*ASSIGNMENTS, "**") else places[-1:]
        return tokens[places[0]].text, _cut(tokens, places)
    if tokens[0].text in _PREFIXES:
        return tokens[0].text, [tokens[1:]]
    if cast := leading_cast(tokens):
        return "cast", cast
    if tokens[-1].text in ("++", "--"):
        return tokens[-1].text, [tokens[:-1]]
    if (last := outside[-1]) and tokens[last].text in ("(", "["):
        return tokens[last].text, [tokens[:last], *split_list(tokens[last + 1 : -1])]
    if tokens[-2].text in (".", "->"):
        return tokens[-2].text, [tokens[:-2], tokens[-1:]]
    return "", [tokens]


def is_expression(tokens: Tokens) -> bool:
    """False only where it is plainly none: an operand or an operator is missing."""
    operator, operands = outermost(tokens)
    if operator:
        return operator in ("(", "[", "cast", "sizeof") or all(map(is_expression, operands))
    kinds = [token.kind for token in operands[0][:2]]
    if not kinds or tokens[0].text in STATEMENT_KEYWORDS:
        return False
    if kinds[0] == "punct":
        return operands[0][0].text in ("::", "[", ".")
    return kinds[1:] not in (["name"], ["number"]) or operands[0][0].text == "new"


def _binary_operators(tokens: Tokens, outside: Sequence[int]) -> Iterator[int]:
    after_operand = False
    for index in outside:
        kind, text = tokens[index].kind, tokens[index].text
        if after_operand and text in PRECEDENCE and tokens[index - 1].text != "sizeof":
            yield index
            after_operand = False
        elif text == "(" and not after_operand:  # `(int) - 1` is a cast, but `(n) - 1` is not.
            inside = tokens[index + 1 : closing_index(tokens, index)]
            after_operand = not (inside and inside[-1].text in _ENDS_OF_TYPES)
        elif text not in ("++", "--"):
            after_operand = kind != "punct" or text in CLOSERS


def _outside_brackets(tokens: Tokens) -> Iterator[int]:
    """Skips what follows an opening bracket up to its end, and template arguments altogether."""
    index, count = 0, len(tokens)
    while index < count:
        if (text := tokens[index].text) == "<" and (end := _template_end(tokens, index)):
            index = end
        else:
            yield index
            if text in CLOSERS:
                index = closing_index(tokens, index) or count
        index += 1


def _template_end(tokens: Tokens, opening: int) -> int | None:
    """Without types, only what follows tells `f<a, b>(c)` from two comparisons."""
    if not opening or tokens[opening - 1].kind != "name":
        return None
    if not (end := closing_angle(tokens, opening)):
        return None
    is_shift = tokens[end].text == ">>" and all(t.text != "<" for t in tokens[opening + 1 : end])
    following = tokens[end + 1].text if end + 1 < len(tokens) else ","
    return end if following in ("(", "{", "::", ",") and not is_shift else None


def _cut(tokens: Tokens, places: Sequence[int]) -> list[list[Token]]:
    return [list(tokens[start + 1 : end]) for start, end in pairwise([-1, *places, len(tokens)])]


def split_list(tokens: Tokens) -> list[list[Token]]:
    """Splits at commas, but not at those of template arguments. No tokens give no parts."""
    if not tokens:
        return []
    return _cut(tokens, [index for index in _outside_brackets(tokens) if tokens[index].text == ","])


def operand_at(tokens: Tokens, start: int) -> tuple[Token, ...]:
    rest = tuple(tokens[start:])
    ends = (at for at in _outside_brackets(rest) if rest[at].text in (",", ";", ")", "]", "}"))
    return rest[: next(ends, None)]


def unwrapped(tokens: Tokens) -> Tokens:
    """Without enclosing parentheses and branch hints."""
    while len(tokens) > 2 and tokens[-1].text == ")":
        opening = int(tokens[0].text.endswith(_BRANCH_HINTS))
        if tokens[opening].text != "(" or closing_index(tokens, opening) != len(tokens) - 1:
            break
        tokens = tokens[opening + 1 : -1]
        if opening and tokens:
            tokens = split_at(tokens)[0]
    return tokens


def without_casts(tokens: Tokens) -> Tokens:
    while len(tokens) > 1 and (cast := leading_cast(tokens := _unqualified(unwrapped(tokens)))):
        tokens = cast[1]
    return tokens


def _unqualified(tokens: Tokens) -> Tokens:
    """Without a scope that changes nothing: `::x`, `std::bit_cast`, or an enumerator's enum."""
    if len(tokens) > 1 and tokens[0].text == "::":
        return _unqualified(tokens[1:])
    if len(tokens) > 2 and tokens[1].text == "::":
        is_enumerator = len(tokens) == 3 and all(t.text.startswith("ompt_") for t in tokens[::2])
        return tokens[2:] if is_enumerator or tokens[2].text in _CASTS else tokens
    return tokens


def leading_cast(tokens: Tokens) -> tuple[Tokens, Tokens] | None:
    """The type and the operand, if the expression is a cast."""
    if len(tokens) > 3 and tokens[0].text in _CASTS and (end := closing_angle(tokens, 1)):
        return tokens[2:end], tokens[end + 1 :]
    if len(tokens) > 3 and tokens[0].text == "(":
        end = closing_index(tokens, 0)
        if end and end + 1 < len(tokens) and looks_like_type(tokens[1:end]):
            kind, following = tokens[end + 1].kind, tokens[end + 1].text
            is_builtin = tokens[end - 1].text in TYPE_WORDS
            if is_builtin or kind != "punct" or following in ("(", "&", "*", "+", "::"):
                return tokens[1:end], tokens[end + 1 :]
    if len(tokens) > 3 and tokens[0].text.endswith("_t") and tokens[1].text == "(":
        return (tokens[:1], tokens[1:]) if closing_index(tokens, 1) == len(tokens) - 1 else None
    return None


def looks_like_type(tokens: Tokens) -> bool:
    if not tokens or tokens[0].kind != "name":
        return False
    if tokens[0].text in TYPE_KEYWORDS or tokens[0].text.endswith("_t"):
        return True
    if tokens[-1].text in ("*", "&", ">") or tokens[-1].text.endswith("type"):
        return True
    if tokens[0].text.strip("_") in ("decltype", "typeof", "typename"):
        return True
    words = [token for token in tokens if token.text not in ("*", "&", "::", "const")]
    return all(token.kind == "name" for token in words) and (
        len(words) == 1 or tokens[1].text == "::"
    )


def call_arguments(tokens: Tokens, opening: int) -> list[list[Token]] | None:
    """The arguments of the call whose `(` is at `opening`; None if there is no such call."""
    if opening >= len(tokens) or tokens[opening].text != "(":
        return None
    end = closing_index(tokens, opening)
    return None if end is None else split_list(tokens[opening + 1 : end])

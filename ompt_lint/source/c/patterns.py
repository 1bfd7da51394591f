"""Code with placeholders, matched against tokens.

`$NAME` stands for one expression or name, and must stand for the same wherever it recurs.
`...` stands for any tokens, within one pair of brackets or one statement; `$...NAME` names them.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice

from msgspec import Struct

from ompt_lint.errors import InputError
from ompt_lint.source.c.expressions import ASSIGNMENTS, STATEMENT_KEYWORDS
from ompt_lint.source.c.logic import spelling
from ompt_lint.source.c.preprocess.pragmas import pragma_at
from ompt_lint.source.c.tokens import CLOSERS, Token, code_tokens, indexes_of

ANYTHING = "..."
# Code that lost its semicolons would otherwise be searched from each token to its end.
_MAX_RUN = 100
Bindings = Mapping[str, Sequence[Token]]


class Match(Struct, frozen=True):
    start: int
    tokens: Sequence[Token]
    bindings: Bindings

    def text(self, placeholder: str) -> str:
        return spelling(self.bindings[placeholder])


@cache
def parse_pattern(text: str) -> tuple[str, ...]:
    parts: list[str] = []
    opened: list[str] = []
    for token in code_tokens(text):
        if parts[-1:] in (["$"], ["$..."]) and (token.kind == "name" or token.text == ANYTHING):
            parts[-1] += token.text
        else:
            parts.append(token.text)
        if token.text in CLOSERS:
            opened.append(CLOSERS[token.text])
        elif token.text in CLOSERS.values() and (not opened or opened.pop() != token.text):
            raise InputError(f"the brackets of the pattern '{text}' do not balance")
    if opened or {"$", "$..."} & {*parts} or not parts or ANYTHING in parts[0]:
        cause = "has balanced brackets, a name after each $, and does not start with ..."
        raise InputError(f"'{text}' is no pattern: one {cause}")
    return tuple(parts)


def literal_names(pattern: str) -> list[str]:
    return [part for part in parse_pattern(pattern) if part.isidentifier() and part != "pragma"]


def with_pragmas_spread(tokens: Sequence[Token]) -> list[Token]:
    """Gives every pragma the tokens `# pragma a b ;`, and drops other preprocessor lines."""
    result: list[Token] = []
    end = -1
    for index, token in enumerate(tokens):
        if index > end and (pragma := pragma_at(tokens, index)):
            words, end = pragma
            opening = Token("punct", "#", token.offset), Token("name", "pragma", token.offset)
            result += [*opening, *words, Token("pragma end", ";", tokens[end].end)]
        elif index > end and token.kind != "directive":
            result.append(token)
    return result


def matches(pattern: str, tokens: Sequence[Token]) -> Iterator[Match]:
    parts = parse_pattern(pattern)
    first, is_open = parts[0], parts[0][0] == "$"
    for start in range(len(tokens)) if is_open else indexes_of(tokens, {first}):
        if not is_open or tokens[start].kind != "punct":
            for end, bindings in islice(_match(parts, 0, tokens, start, {}), 1):
                yield Match(start, tokens[start:end], bindings)


def _match(
    pattern: Sequence[str], at: int, tokens: Sequence[Token], index: int, bound: Bindings
) -> Iterator[tuple[int, Bindings]]:
    if at == len(pattern):
        yield index, bound
        return
    part, following = pattern[at], pattern[at + 1 : at + 2]
    if part == ANYTHING or part[0] == "$":
        name = part.lstrip("$.")
        is_literal = following and following[0][0] not in "$.,"
        ends = _run_ends if ANYTHING in part else _placeholder_ends
        for end in ends(pattern, at, tokens, index):
            if is_literal and (end >= len(tokens) or tokens[end].text != following[0]):
                continue
            value = tokens[index:end] if name else ()
            if name not in bound or spelling(bound[name]) == spelling(value):
                extended = {**bound, name: value} if name else bound
                yield from _match(pattern, at + 1, tokens, end, extended)
        if part == ANYTHING and following == (",",):  # `f(..., x)` also matches `f(x)`.
            yield from _match(pattern, at + 2, tokens, index, bound)
    elif index < len(tokens) and tokens[index].text == part:
        yield from _match(pattern, at + 1, tokens, index + 1, bound)
    elif part == "," and following == (ANYTHING,):  # `f(x, ...)` too.
        yield from _match(pattern, at + 2, tokens, index, bound)


def _run_ends(
    pattern: Sequence[str], at: int, tokens: Sequence[Token], index: int
) -> Iterator[int]:
    """Outside brackets it stays in its statement, and before a block in that block's head."""
    in_brackets = sum((part in CLOSERS) - (part in (")", "]", "}")) for part in pattern[:at])
    stops = () if in_brackets else (";", "{") if pattern[at + 1 : at + 2] == ("{",) else (";",)
    return chain([index], islice(_ends(tokens, index, stops), None if in_brackets else _MAX_RUN))


def _placeholder_ends(
    pattern: Sequence[str], at: int, tokens: Sequence[Token], index: int
) -> Iterator[int]:
    """Where nothing delimits it, or it is called, it is a name with its members."""
    if index == len(tokens) or tokens[index].text in STATEMENT_KEYWORDS:
        return
    if 0 < at < len(pattern) - 1 and pattern[at + 1] not in ("(", ANYTHING):
        yield from islice(_ends(tokens, index, (",", ";", *ASSIGNMENTS)), _MAX_RUN)
    elif tokens[index].kind != "punct":
        ends = [index + 1]
        while spelling(tokens[ends[-1] : ends[-1] + 1]) in (".", "->", "::", "["):
            is_subscript = tokens[ends[-1]].text == "["
            ends.append(
                next(_ends(tokens, ends[-1], ()), len(tokens)) if is_subscript else ends[-1] + 2
            )
        yield from reversed(ends)


def _ends(tokens: Sequence[Token], start: int, stops: Sequence[str]) -> Iterator[int]:
    """Where a run of tokens with balanced brackets can end."""
    depth = 0
    for index in range(start, len(tokens)):
        text = tokens[index].text
        if depth == 0 and (text in stops or text in (")", "]", "}")):
            return
        depth += (text in CLOSERS) - (text in (")", "]", "}"))
        if depth == 0:
            yield index + 1

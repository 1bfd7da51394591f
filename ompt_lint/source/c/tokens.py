"""C and C++ preprocessing tokens of every line, whichever #if branch it is in.

libclang's lexer gives the same tokens, but crossing ctypes for each costs several times more.
"""

import re
from collections.abc import Container, Sequence
from functools import cache
from itertools import islice
from operator import attrgetter

from msgspec import Struct

from ompt_lint.errors import InputError
from ompt_lint.source.c.text import COMMENT, STRING

MAX_TOKENS = 1_000_000


class Token(Struct, frozen=True, gc=False):
    kind: str  # name, number, string, punct, comment or directive
    text: str
    offset: int

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


text_of_token = attrgetter("text")

_RAW_STRING = r"""(?:u8|[uUL])?R"(?P<fence>[^\s()\\]{0,16})\((?s:.*?)(?:\)(?P=fence)"|\Z)"""
_DIRECTIVE = rf"""(?P<directive>\#(?:[^\n\\/"']++|\\[ \t]*\n|{COMMENT}|{STRING}|.)*+)"""
# Each match also takes the blanks before its token. Most tokens need only this shortcut.
_SIMPLE = (
    r"[ \t\n]*+(?:(?P<word>[a-tv-z_A-KM-QSTV-Z][a-z_A-Z0-9$\w]*+)"
    r"|(?P<sign>[(),;{}\[\]]|->|\.(?![.\d])|[=*]=?))"
)
_PLAIN = (
    r"""(?:\s|\\(?=[ \t]*\n))*+(?:(?P<name>(?!(?:u8|[uUL])?R?["'])[^\W\d][\w$]*+)"""
    rf"|(?P<comment>{COMMENT})|(?P<string>{_RAW_STRING}|{STRING})"
    r"|(?P<number>\.?\d(?:[eEpP][+-]|'\w|[\w.])*+)"
    r"|(?P<punct>\.\.\.|<<=|>>=|->|\+\+|--|<<|>>|&&|\|\||::|\#\#|[-+*/%&|^!=<>]=|\S)|\Z)"
)
_LINE_START = r"(?:\A|[^\S\n]*+\n|(?<=\*/))\s*+"  # A comment may precede the #.
_WITH_DIRECTIVES = f"{_SIMPLE}|{_LINE_START}{_DIRECTIVE}|{_PLAIN}"
_WITHOUT_DIRECTIVES = f"{_SIMPLE}|{_PLAIN}"
_SHORTCUT_KINDS = {"word": "name", "sign": "punct"}

CLOSERS = {"(": ")", "[": "]", "{": "}"}
_DEPTHS = {**dict.fromkeys(CLOSERS, 1), **dict.fromkeys(CLOSERS.values(), -1)}
OPERATOR_NAMES = {
    "and": "&&", "or": "||", "not": "!", "not_eq": "!=", "bitand": "&", "bitor": "|", "xor": "^",
    "compl": "~", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^=",
}  # fmt: skip


def tokenize(text: str) -> list[Token]:
    """All tokens, comments included. A whole preprocessor line is one `directive` token."""
    return _scan(_WITH_DIRECTIVES, text, 0)


def code_tokens(text: str, offset: int = 0) -> list[Token]:
    """The tokens of a fragment that starts at `offset`, without comments; `#` is punctuation."""
    return [token for token in _scan(_WITHOUT_DIRECTIVES, text, offset) if token.kind != "comment"]


def directive_tokens(directive: Token) -> list[Token]:
    """The tokens after a directive's `#`."""
    return code_tokens(directive.text[1:], directive.offset + 1)


def _scan(expression: str, text: str, offset: int) -> list[Token]:
    pattern, kinds = _lexer(expression)
    if len(text) > MAX_TOKENS and next(islice(pattern.finditer(text), MAX_TOKENS, None), None):
        raise InputError(f"has more than the limit of {MAX_TOKENS:,} tokens")
    return [
        Token(kinds[group], match[group], match.start(group) + offset)
        for match in pattern.finditer(text)
        if (group := match.lastindex)
    ]


@cache
def _lexer(expression: str) -> tuple[re.Pattern[str], list[str]]:
    """With the kind of each group, by its number."""
    pattern = re.compile(expression)
    return pattern, ["", *(_SHORTCUT_KINDS.get(name, name) for name in pattern.groupindex)]


def with_symbols(tokens: Sequence[Token]) -> Sequence[Token]:
    """With `&&` for `and`, and so on."""
    if OPERATOR_NAMES.keys().isdisjoint(map(text_of_token, tokens)):
        return tokens
    return [
        Token("punct", OPERATOR_NAMES[t.text], t.offset) if t.text in OPERATOR_NAMES else t
        for t in tokens
    ]


def indexes_of(tokens: Sequence[Token], texts: Container[str]) -> list[int]:
    return [index for index, token in enumerate(tokens) if token.text in texts]


def integer_value(text: str) -> int | None:
    """The value of an integer literal."""
    digits = text.replace("'", "").rstrip("uUlLzZ")
    try:
        return int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
    except ValueError:
        return None


def closing_index(tokens: Sequence[Token], opening: int) -> int | None:
    """Where the bracket at `opening` closes, if it does."""
    opener = tokens[opening].text
    closer = CLOSERS[opener]
    depth = 0
    for index in range(opening, len(tokens)):
        text = tokens[index].text
        if text == opener:
            depth += 1
        elif text == closer and (depth := depth - 1) == 0:
            return index
    return None


def split_at(tokens: Sequence[Token], separator: str = ",") -> list[list[Token]]:
    """Splits at separators outside brackets. No tokens give no parts."""
    parts = []
    depth = start = 0
    for index, token in enumerate(tokens):
        text = token.text
        if text in _DEPTHS:
            depth += _DEPTHS[text]
        if text == separator and depth == 0:
            parts.append(list(tokens[start:index]))
            start = index + 1
    return [*parts, list(tokens[start:])] if tokens else []
